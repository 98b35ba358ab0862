// What the data nodes say of their own disks, and what follows from it.
import { type ClusterState, dataNodes, heldSegments, liveReplicas, liveRows, qualifiedName } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { type admin, counted, groupBy, listOf, node } from '@colonnade/protocol';

const TIMEOUT_MS = 5000;

/** By the node's name. One that does not answer is left out. */
export async function askConditions(state: ClusterState, peers: Peers): Promise<Map<string, node.NodeCondition>> {
  const conditions = new Map<string, node.NodeCondition>();
  const ask = async (target: node.NodeAddress): Promise<void> => {
    const options = { signal: AbortSignal.timeout(TIMEOUT_MS) };
    conditions.set(target.name, await peers.get(target).unary(node.WorkerService.condition, { scrub: false }, options));
  };
  await Promise.allSettled(dataNodes(state).map(ask));
  return conditions;
}

export function faultyDisks({ state, down, conditions }: Observed): Finding[] {
  return dataNodes(state).flatMap(({ name }): Finding[] => {
    const condition = conditions.get(name);
    if (condition) return [...diskFindings(name, condition)];
    const problem = `Node "${name}" is up, but cannot say how its disk is.`;
    return down.has(name) ? [] : [{ severity: 'at risk', problem, remedy: 'See its log, and run: colonnade check' }];
  });
}

function* diskFindings(name: string, { full, logFault, damagedFiles }: node.NodeCondition): Generator<Finding> {
  if (full) {
    yield {
      severity: 'failing',
      problem: `The disk of node "${name}" is nearly full, so it refuses rows and copies that do not fit.`,
      remedy: 'Drop or truncate tables, make room on that disk, or lower its setting disk_reserve.',
    };
  }
  if (logFault) {
    const { problem, remedy } = logFault;
    yield { severity: 'failing', problem: `${problem.charAt(0).toUpperCase()}${problem.slice(1)}.`, remedy };
  }
  if (damagedFiles.length > 0) {
    yield {
      severity: 'notice',
      problem: `Node "${name}" has replaced what was damaged or out of date, and kept it as ${listOf(damagedFiles)}.`,
      remedy: 'Look at that disk. Once colonnade check finds nothing wrong, delete what was kept.',
    };
  }
}

export function faultyCopies({ state, conditions }: Observed): Finding[] {
  const faulty = new Map(
    [...conditions].map(([name, { missing, damaged }]) => [name, new Set([...missing, ...damaged])]),
  );
  if ([...faulty.values()].every(({ size }) => size === 0)) return [];
  const copies = [...heldSegments({ data: state.data, retired: [] })].flatMap(({ table, segment }) => {
    const replicas = liveReplicas(state, segment);
    const lacking = replicas.filter((name) => faulty.get(name)?.has(segment.id));
    return lacking.map((name) => ({ name, table, segment, last: lacking.length === replicas.length }));
  });
  return [...groupBy(copies, ({ name, last }) => `${last} ${name}`).values()].flatMap((alike): Finding[] => {
    const [{ name, last } = { name: '', last: false }] = alike;
    const rows = [...groupBy(alike, ({ table }) => table)].map(([table, own]) => {
      const count = own.reduce((sum, { segment }) => sum + liveRows(segment), 0);
      return `${counted(count, 'row')} of ${qualifiedName(state, table)}`;
    });
    const problem = `On node "${name}", the files of ${listOf(rows)} are missing or damaged`;
    if (!last) return [{ severity: 'at risk', problem: `${problem}.`, remedy: 'Run: colonnade check --repair' }];
    return [
      {
        severity: 'failing',
        problem: `${problem}. No other copy is sound, so queries that need them fail.`,
        remedy: `Put the files back, such as segment ${alike[0]?.segment.id}, or restore those tables from a backup. To go on without the rows: colonnade check --discard-lost`,
      },
    ];
  });
}

export interface Observed {
  readonly state: ClusterState;
  readonly down: ReadonlySet<string>;
  readonly conditions: ReadonlyMap<string, node.NodeCondition>;
  readonly copies: readonly admin.CopyDescription[];
  readonly log: node.LogStatus;
}

export type Finding = admin.Finding & { readonly severity: (typeof SEVERITIES)[number] };

export const SEVERITIES = ['failing', 'at risk', 'notice'] as const;
