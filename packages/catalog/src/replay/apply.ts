import { actionsInInstalments } from '../cluster.ts';
import type { DataAction } from '../data-actions.ts';
import type { Action } from '../entries.ts';
import { changesOf, slotAfter } from '../replication/backlogs.ts';
import { stillRetired } from '../replication/pins.ts';
import type { ReplicationSlotAction } from '../replication/replication-slots.ts';
import { stillSpent } from '../spent.ts';
import { applyToCover, uncoverWritten } from './covers.ts';
import type { Draft } from './draft.ts';
import { applyToHistory } from './history.ts';
import { applyToCatalog } from './objects.ts';
import { noteProgress } from './past-objects.ts';
import { noteRows } from './past-rows.ts';
import { setReplicas } from './replicas.ts';
import { applyToRows } from './rows.ts';

export function apply(draft: Draft, action: Action): void {
  const { state } = draft;
  switch (action.kind) {
    case 'put':
    case 'drop':
      applyToCatalog(draft, action);
      return;
    case 'setHolders':
      setReplicas(draft, action.of, action.changes);
      return;
    case 'count':
      draft.map('counters').set(action.counter, action.to);
      return;
    case 'moveSequence':
      draft.map('positions').set(action.run, action.to);
      return;
    case 'spend':
      state.spent = draft.appended(stillSpent(state.spent, action.spent.at), [action.spent]);
      return;
    case 'epoch':
      state.epochs = draft.appended(state.epochs, [
        { epoch: action.epoch, leader: action.leader, since: action.since },
      ]);
      return;
    case 'started':
      draft.map('incarnations').set(action.node, action.incarnation);
      return;
    case 'horizon':
      raiseHorizon(draft, Math.max(state.horizon, action.version));
      // Not by the state's horizon, which is higher on a node that has started from a checkpoint.
      state.instalments = state.instalments.filter(({ startedAt }) => startedAt >= action.version);
      return;
    case 'instalment':
      state.instalments = draft.appended(state.instalments, [action.instalment]);
      return;
    case 'applyInstalments':
      for (const kept of actionsInInstalments(state, action.transaction)) apply(draft, kept);
      state.instalments = state.instalments.filter(({ transaction }) => transaction !== action.transaction);
      return;
    case 'retire':
      draft.retire(action.of, action.segments);
      return;
    case 'forget':
    case 'archive':
    case 'mergeKept':
    case 'history':
      applyToHistory(draft, action);
      return;
    case 'cover':
    case 'sealParts':
    case 'replaceParts':
    case 'restoreCover':
      applyToCover(draft, action);
      return;
    case 'progress':
      noteProgress(draft, action.subscription);
      draft.map('progress').set(action.subscription, {
        ...state.progress.get(action.subscription),
        ...action.progress,
      });
      return;
    case 'putSlot':
    case 'dropSlot':
    case 'confirm':
    case 'backlog':
      applyToSlot(draft, action);
      return;
    default:
      publish(draft, action);
      noteRows(draft, action);
      applyToRows(draft, action);
      uncoverWritten(draft, action);
  }
}

function applyToSlot(draft: Draft, action: ReplicationSlotAction): void {
  const id = action.kind === 'putSlot' ? action.slot.id : action.slot;
  const slot = slotAfter(draft.state, action, draft.position, (backlog, changes) => draft.appended(backlog, changes));
  if (slot) draft.map('replicationSlots').set(id, slot);
  else draft.map('replicationSlots').delete(id);
}

function publish(draft: Draft, action: DataAction): void {
  if (draft.position === undefined) return;
  for (const slot of draft.state.replicationSlots.values()) {
    const changes = changesOf(draft.state, slot, action, draft.position);
    if (changes.length > 0) applyToSlot(draft, { kind: 'backlog', slot: slot.id, changes });
  }
}

function raiseHorizon(draft: Draft, horizon: number): void {
  const above = ({ version }: { readonly version: number }): boolean => version > horizon;
  draft.state.horizon = horizon;
  draft.state.retired = stillRetired(draft.state);
  draft.state.released = draft.state.released.filter(above);
  for (const [id, version] of draft.state.changedAt) if (version <= horizon) draft.map('changedAt').delete(id);
  for (const [table, { history }] of draft.state.data)
    if (history.length > 0) draft.update(table, { history: history.filter(above) });
}
