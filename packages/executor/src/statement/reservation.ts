import { type ClusterState, expandedBytes, hasSegments, isColumnKey } from '@colonnade/catalog';
import type { Fragment, LoweredPlan } from '@colonnade/planner';
import { inputsOf, type Plan, type Scan, someTermOfPlan } from '@colonnade/sql';
import { type Readers, segmentsOf } from './tasks.ts';

const LEAST_BYTES = 16 * 2 ** 20;
const STREAMING: readonly Plan['kind'][] = ['scan', 'filter', 'project', 'union'];
const UNBOUNDED: readonly Plan['kind'][] = ['generate', 'recursion', 'provided'];

/**
 * The memory that a query asks of each node. What a node reads is a fair guess at what it builds, unless the rows only
 * pass through it: then a client may take as long as it likes over them, and keeps nobody waiting.
 */
export function reservationFor(state: ClusterState, readers: Readers, fragments: LoweredPlan['printed']): number {
  const bytes = new Map<string, number>();
  for (const [fragment, { inputs }] of fragments) {
    if (passesThrough(fragment)) continue;
    for (const scan of inputs.filter((leaf) => leaf.kind === 'scan')) {
      const share = scan.columns.length / Math.max(1, scan.table.columns.length);
      const segmentsOn = segmentsOf(state, readers, scan);
      for (const site of fragment.sites) {
        const read = segmentsOn(site).reduce((sum, segment) => sum + expandedBytes(segment), 0);
        bytes.set(site.name, (bytes.get(site.name) ?? 0) + read * share);
      }
    }
  }
  return Math.ceil(LEAST_BYTES + 2 * Math.max(0, ...bytes.values()));
}

/** Whether it finds all its rows by the values of unique keys, and so is short. */
export function isLookup(fragments: LoweredPlan['printed']): boolean {
  const isKeyed = ({ table, bounds = [] }: Scan): boolean =>
    hasSegments(table) &&
    table.indexes.some(
      (index) =>
        isColumnKey(index) &&
        index.columns.every((id) => bounds.some(({ kind, column }) => kind === 'in' && column === id)),
    );
  const isBounded = (plan: Plan): boolean =>
    plan.kind === 'scan' ? isKeyed(plan) : !UNBOUNDED.includes(plan.kind) && inputsOf(plan).every(isBounded);
  return [...fragments.keys()].every(
    ({ plan }) => isBounded(plan) && !someTermOfPlan(plan, ({ kind }) => kind === 'subquery'),
  );
}

function passesThrough({ plan, exchange }: Fragment): boolean {
  const toCoordinator = exchange?.kind === 'gather' && exchange.to.kind === 'coordinator';
  return toCoordinator && streams(plan) && !someTermOfPlan(plan, ({ kind }) => kind === 'subquery');
}

function streams(plan: Plan): boolean {
  return STREAMING.includes(plan.kind) && inputsOf(plan).every(streams);
}
