// Every copy of a segment has the same bytes, whose checksum is in the log. So copies that are sound are equal.

import {
  type Action,
  activeNodes,
  type ClusterState,
  type HeldSegment,
  heldSegments,
  holdsData,
  liveReplicas,
  liveRows,
  lostReplicas,
  MIRROR_SHARD,
  NO_ROWS,
  pinnedSegments,
  qualifiedName,
  remedyForLoss,
} from '@colonnade/catalog';
import type { RewriteContext, Worker } from '@colonnade/executor';
import { type admin, toColonnadeError } from '@colonnade/protocol';
import type { Transactions } from '@colonnade/transaction';
import { forgetting } from '../history/expiry.ts';
import { checkLogs } from './check-logs.ts';
import { byNode, inBatches, verifyOn } from './verify.ts';

interface Checked extends HeldSegment {
  readonly ask: readonly string[];
  /** By node. */
  readonly faults: Map<string, { readonly problem: string; readonly repaired: boolean }>;
}

export interface CheckContext {
  readonly transactions: Transactions;
  readonly worker: Worker;
  readonly signal: AbortSignal;
}

/** Has every node read all its segments. */
export function checkCluster(
  { transactions, worker, signal }: CheckContext,
  { repair, discardLost }: admin.CheckRequest,
): Promise<admin.CheckReport> {
  return transactions.autocommit(async (transaction) => {
    const { state, startedAt } = transaction;
    const checked = neededSegments(state).map((held) => ({
      ...held,
      ask: nodesWith(state, held),
      faults: new Map(),
    }));
    const visits = [...byNode<Checked>(checked)].map(([name, items]) =>
      visit({ state, worker, startedAt, signal }, name, items, repair),
    );
    const [logs, ...failures] = await Promise.all([checkLogs(state, worker.peers, signal), ...visits]);
    const unchecked = [...new Set([...failures.flat(), ...logs.unchecked, ...outOfReach(state, checked)])];
    signal.throwIfAborted();
    const lost = checked.filter((item) => !item.retired && isLost(state, item));
    if (discardLost) transaction.add(lost.flatMap(discard));
    // A subscriber may have read some meanwhile, and let garbage collection have them.
    const needed = new Set(neededSegments(await transactions.log.head(signal)).map(({ segment }) => segment.id));
    const faulty = checked.filter(
      (item) => !lost.includes(item) && (!(item.retired || item.kept) || needed.has(item.segment.id)),
    );
    const current = checked.filter(({ retired, kept }) => !retired && !kept);
    return {
      segments: current.length,
      copies: current.reduce((sum, { ask }) => sum + ask.length, 0),
      unchecked,
      logs: logs.problems,
      problems: summarize(state, [
        ...lost.map((item) => ({ item, node: '', problem: 'lost', repaired: discardLost })),
        ...faulty.flatMap((item) => [...item.faults].map(([node, fault]) => ({ item, node, ...fault }))),
      ]),
    };
  }, signal);
}

/** Those of tables and of history, and those that subscribers have yet to read. Any other may be collected during the check. */
function neededSegments(state: ClusterState): HeldSegment[] {
  const pinned = pinnedSegments(state.replicationSlots.values());
  return [...heldSegments(state)].filter(({ retired, segment }) => !retired || pinned.has(segment.id));
}

/** Its replicas, and the nodes that serve it whether or not they have it yet. */
function nodesWith(state: ClusterState, { segment, retired }: HeldSegment): string[] {
  const replicas = liveReplicas(state, segment);
  if (retired || replicas.length === 0) return replicas;
  const serving =
    segment.shard === MIRROR_SHARD
      ? activeNodes(state).map(({ name }) => name)
      : state.shards.get(segment.shard)?.placement;
  return [...new Set([...replicas, ...(serving ?? [])])].filter((name) => holdsData(state, name));
}

/** Gives the reason if the node could not be checked. */
async function visit(context: RewriteContext, name: string, items: Checked[], repair: boolean): Promise<string[]> {
  try {
    for await (const batch of inBatches(items)) {
      const found = await verifyOn(context, name, batch, repair);
      for (const { segment, faults } of batch) {
        const fault = found.get(segment.id);
        if (fault) faults.set(name, { problem: fault.problem, repaired: fault.repaired });
      }
    }
    return [];
  } catch (error) {
    return [toColonnadeError(error).message];
  }
}

function outOfReach(state: ClusterState, checked: readonly Checked[]): string[] {
  const segments = checked.map(({ segment }) => segment);
  return lostReplicas(state, segments).map(
    (name) => `the last copies of some rows, which are on a lost node. ${remedyForLoss([name])}`,
  );
}

/** A node that did not answer, or could not read its copy, may still have it. So may a lost one, until it is removed. */
function isLost(state: ClusterState, { segment, ask, faults }: Checked): boolean {
  if (segment.inline || lostReplicas(state, [segment]).length > 0) return false;
  const lacks = (name: string): boolean => {
    const fault = faults.get(name);
    return fault?.repaired === false && ['missing', 'damaged'].includes(fault.problem);
  };
  return liveReplicas(state, segment).length === 0 || ask.every(lacks);
}

function discard({ table, segment, kept }: Checked): Action[] {
  if (kept) return [forgetting(table, segment)];
  return [
    { kind: 'rewrite', table, removed: [{ segment: segment.id, ids: segment.deleted ?? NO_ROWS }], added: [] },
    // Unlike other rewrites, this one changes the table's rows.
    { kind: 'addSegments', table, cause: 'rewrite', segments: [] },
  ];
}

function summarize(
  state: ClusterState,
  faults: readonly { item: Checked; node: string; problem: string; repaired: boolean }[],
): admin.CheckProblem[] {
  const problems = new Map<string, admin.CheckProblem>();
  for (const { item, ...fault } of faults) {
    const kind = { table: item.kept ? 'history' : qualifiedName(state, item.table), ...fault };
    const key = JSON.stringify(kind);
    const { segments = 0, rows = 0 } = problems.get(key) ?? {};
    problems.set(key, { ...kind, segments: segments + 1, rows: rows + liveRows(item.segment) });
  }
  return [...problems.values()];
}
