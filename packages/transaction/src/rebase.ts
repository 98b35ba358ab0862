// Snapshot isolation: of two transactions that touch one row or one definition, the first to commit wins.

import {
  type Action,
  actionsInInstalments,
  type ClusterState,
  type DataAction,
  dataOf,
  disksNeeded,
  holdsData,
  intersects,
  isSpent,
  liveReplicas,
  logHasDisksFor,
  type Proposal,
  type Segment,
  type SegmentRows,
  type SequencePosition,
  unionOf,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { conflict } from './conflict.ts';
import { checkDefinitions } from './definitions.ts';
import { checkHistory } from './history.ts';
import { checkReplication } from './replication.ts';
import { mergedUsage } from './schema-usage.ts';

/** The proposal's actions as they apply to a later state. Throws 40001 if what they relied on has changed. */
export function rebase(state: ClusterState, proposal: Proposal): Action[] {
  if (proposal.startedAt < state.horizon) {
    throw new ColonnadeError('72000', 'snapshot too old', {
      detail: "The transaction's coordinator was out of the leader's reach.",
    });
  }
  const merged = mergedUsage(state, proposal);
  if (state.catalogVersion > proposal.snapshot)
    checkDefinitions(state, { ...proposal, actions: proposal.actions.filter((action) => !merged.has(action)) });
  return proposal.actions.map((action) => {
    const standsFor = action.kind === 'applyInstalments' ? actionsInInstalments(state, action.transaction) : [action];
    for (const each of standsFor) checkReplicas(state, each);
    checkReplication(state, action);
    checkHistory(state, action);
    if (action.kind === 'count' && (state.counters.get(action.counter) ?? 0) !== action.from)
      throw conflict('a counter was used');
    if (action.kind === 'moveSequence' && !isAt(state.positions.get(action.run), action.from))
      throw conflict('a sequence was used');
    if (action.kind === 'spend' && isSpent(state.spent, action.spent)) throw conflict('an id was used');
    return 'table' in action && !proposal.created.includes(action.table)
      ? rebaseData(state, proposal.snapshot, action)
      : (merged.get(action) ?? action);
  });
}

function isAt(now: SequencePosition | undefined, then: SequencePosition | undefined): boolean {
  return now?.last === then?.last && now?.called === then?.called;
}

/** Rows must not come to rest on nodes that have gone. It is not 40001, since a statement that is run again may reuse its segments. */
function checkReplicas(state: ClusterState, action: Action): void {
  const added = segmentsAddedBy(action);
  if (added.some(({ inline, shard }) => inline && !logHasDisksFor(state, shard)))
    throw new ColonnadeError('53000', 'the rows need a second data node: it is lost', {
      hint: 'See: colonnade status',
    });
  const weakened = added.filter(
    (segment) =>
      liveReplicas(state, segment).length < Math.min(segment.replicas.length, disksNeeded(state, segment.shard)),
  );
  const replicas =
    action.kind === 'setHolders'
      ? action.changes.flatMap(({ from, to }) => (from.every((name) => to.includes(name)) ? [] : to))
      : weakened.flatMap((segment) => segment.replicas);
  const gone = replicas.find((name) => !holdsData(state, name));
  if (gone === undefined) return;
  throw new ColonnadeError('40000', `node "${gone}" has left the cluster since it took the rows`, {
    detail: 'Nothing was committed.',
  });
}

function segmentsAddedBy(action: Action): readonly Segment[] {
  if (action.kind === 'addSegments') return action.segments;
  if (action.kind === 'rewrite') return [...action.added, ...(action.kept ?? [])];
  if (action.kind === 'archive') return [action.file];
  return action.kind === 'mergeKept' ? action.added : [];
}

function rebaseData(state: ClusterState, snapshot: number, action: DataAction): DataAction {
  const table = state.tables.get(action.table);
  if (!table) throw conflict('a table was dropped');
  const data = dataOf(state, action.table);
  const refuse = (what: string, happened: boolean): DataAction => {
    if (happened) throw conflict(`table "${table.name}" was ${what}`);
    return action;
  };
  refuse('altered', 'cause' in action && data.constrainedAt > snapshot);
  switch (action.kind) {
    case 'constrain':
      return refuse('written', action.checked && data.writtenAt > snapshot);
    case 'truncate':
      return refuse('written', data.writtenAt > snapshot);
    case 'recordLoad': {
      // What follows a NUL says where one attempt put its rows, and is no part of the id.
      const idOf = ({ id }: { readonly id: string }): string | undefined => id.split('\0')[0];
      const isSame = (other: DataAction): boolean => other.kind === 'recordLoad' && idOf(other) === idOf(action);
      return refuse('given the same load', actionsSince(state, action.table, snapshot).some(isSame));
    }
    case 'rewrite': {
      const current = new Set(data.segments.map(({ id }) => id));
      return refuse('rewritten', !action.removed.every(({ segment }) => current.has(segment)));
    }
    case 'addSegments':
    case 'claimKeys':
      return action;
    case 'deleteRows': {
      const since = actionsSince(state, action.table, snapshot);
      refuse(
        'emptied',
        since.some(({ kind }) => kind === 'truncate'),
      );
      const theirs = unionOf(
        since.flatMap((other) => (other.kind === 'deleteRows' ? other.rows.map(({ ids }) => ids) : [])),
      );
      if (action.rows.some(({ ids }) => intersects(ids, theirs)))
        throw conflict(`a row of "${table.name}" was updated or deleted`);
      return { ...action, rows: since.reduce(followRewrite, action.rows) };
    }
  }
}

export function actionsSince(state: ClusterState, table: number, version: number): DataAction[] {
  const { history } = dataOf(state, table);
  return history.slice(history.findLastIndex((change) => change.version <= version) + 1).map(({ action }) => action);
}

/** Rows keep their ids through a rewrite, so a delete only has to name their new segments. */
function followRewrite(rows: readonly SegmentRows[], action: DataAction): readonly SegmentRows[] {
  if (action.kind !== 'rewrite') return rows;
  const removed = new Set(action.removed.map(({ segment }) => segment));
  const moved = rows.filter(({ segment }) => removed.has(segment));
  if (moved.length === 0) return rows;
  const ids = unionOf(moved.map((row) => row.ids));
  return [
    ...rows.filter(({ segment }) => !removed.has(segment)),
    ...action.added.map(({ id }) => ({ segment: id, ids })),
  ];
}
