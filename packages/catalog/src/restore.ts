import type { ClusterState } from './cluster.ts';
import { type Action, put } from './entries.ts';
import type { KeptHistory } from './history/records.ts';
import { COLLECTIONS } from './kinds/registry.ts';
import { pinnedSegments } from './replication/pins.ts';

const SEGMENTS_AT_ONCE = 16;

/** Actions that make this state from nothing, but for what only open transactions need. That is all there is to a checkpoint. */
export function* actionsToRestore(state: ClusterState): Generator<Action> {
  yield { kind: 'horizon', version: state.version };
  for (const epoch of state.epochs) yield { kind: 'epoch', ...epoch };
  for (const [node, incarnation] of state.incarnations) yield { kind: 'started', node, incarnation };
  for (const [counter, to] of state.counters) yield { kind: 'count', counter, from: 0, to };
  for (const [run, to] of state.positions) yield { kind: 'moveSequence', run, to };
  for (const spent of state.spent) yield { kind: 'spend', spent };
  for (const collection of COLLECTIONS) for (const object of state[collection].values()) yield put(collection, object);
  for (const [table, { segments, loads }] of state.data) {
    for (const segment of segments) yield { kind: 'addSegments', table, cause: 'rewrite', segments: [segment] };
    for (const id of loads) yield { kind: 'recordLoad', table, id };
  }
  for (const instalment of state.instalments) yield { kind: 'instalment', instalment };
  for (const [view, cover] of state.covers) {
    yield { kind: 'restoreCover', view, cover: { ...cover, tables: [] } };
    for (const table of cover.tables) yield { kind: 'restoreCover', view, cover: { ...cover, tables: [table] } };
  }
  yield* historyToRestore(state.history);
  yield* replicationToRestore(state);
}

function* historyToRestore({ journal, recent, eras, ...part }: KeptHistory): Generator<Action> {
  const kind = 'history';
  if (part.at === 0) return;
  yield { kind, part };
  for (const file of journal) yield { kind, part: { journal: [file] } };
  for (const commit of recent) yield { kind, part: { recent: [commit] } };
  for (const era of eras) {
    const withSegments = (first: number) => ({
      eras: [{ ...era, segments: era.segments.slice(first, first + SEGMENTS_AT_ONCE) }],
    });
    yield { kind, part: withSegments(0) };
    for (let first = SEGMENTS_AT_ONCE; first < era.segments.length; first += SEGMENTS_AT_ONCE)
      yield { kind, part: withSegments(first), continues: true };
  }
}

/** It comes last, so that no replication slot takes the segments that are restored for new rows. */
function* replicationToRestore(state: ClusterState): Generator<Action> {
  for (const [subscription, progress] of state.progress) yield { kind: 'progress', subscription, progress };
  const pinned = pinnedSegments(state.replicationSlots.values());
  for (const { table, segments } of state.retired)
    for (const segment of segments)
      if (pinned.has(segment.id)) yield { kind: 'retire', of: table, segments: [segment] };
  for (const { confirmed, backlog, ...slot } of state.replicationSlots.values()) {
    yield { kind: 'putSlot', slot, copy: false, confirmed };
    for (const change of backlog) yield { kind: 'backlog', slot: slot.id, changes: [change] };
  }
}
