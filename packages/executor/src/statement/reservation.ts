import { type ClusterState, expandedBytes, hasSegments, isColumnKey } from '@colonnade/catalog';
import { type EstimatedReceive, type Fragment, type LoweredPlan, operatorsIn } from '@colonnade/planner';
import { inputsOf, type Plan, type Scan, someTermOfPlan } from '@colonnade/sql';
import { type Readers, segmentsOf } from './tasks.ts';

const LEAST_BYTES = 16 * 2 ** 20;
const FEW_GROUPS = 50_000;
/** An aggregate of one of these types may keep all that it is given. */
const GROWING: readonly string[] = ['text', 'array', 'json', 'jsonb'];
const STREAMING: readonly Plan['kind'][] = ['scan', 'filter', 'project', 'union'];
const UNBOUNDED: readonly Plan['kind'][] = ['generate', 'recursion', 'provided'];

/**
 * The memory that a query asks of each node. What a node reads is a fair guess at what it builds, unless it keeps only a few
 * totals, or the rows only pass through it: then a client may take as long as it likes over them, and keeps nobody waiting.
 */
export function reservationFor(state: ClusterState, readers: Readers, fragments: LoweredPlan['printed']): number {
  const bytes = new Map<string, number>();
  for (const [fragment, { inputs }] of fragments) {
    if (passesThrough(fragment) || keepsFewTotals(fragment.plan, () => rowsExpectedOf(fragment, fragments))) continue;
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

function keepsFewTotals(plan: Plan, groups: () => number): boolean {
  if (plan.kind === 'project') return keepsFewTotals(plan.input, groups);
  if (plan.kind !== 'aggregate' || !streams(plan.input)) return false;
  return (
    plan.aggregates.every(
      ({ call }) => !call.distinct && call.order.length === 0 && !GROWING.includes(call.type.kind),
    ) &&
    (plan.groups.length === 0 || groups() <= FEW_GROUPS) &&
    !someTermOfPlan(plan, ({ kind }) => kind === 'subquery')
  );
}

function rowsExpectedOf({ id }: Fragment, fragments: LoweredPlan['printed']): number {
  const receives = [...fragments.keys()].flatMap(({ plan }) => operatorsIn(plan));
  const receive = receives.find((one): one is EstimatedReceive => one.kind === 'receive' && one.fragment === id);
  return receive?.expected ?? Infinity;
}

function streams(plan: Plan): boolean {
  return STREAMING.includes(plan.kind) && inputsOf(plan).every(streams);
}
