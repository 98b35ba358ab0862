// An update's actions delete rows and add others. Foreign keys must also know which new row stands for which old one.

import { type Action, type ClusterState, type Table, wholesOf } from '@colonnade/catalog';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import type { KeyEnd } from './key-ends.ts';

export interface Update {
  readonly target: Pick<Table, 'id' | 'columns'>;
  /** The new values of the target's columns, and then the old row's id. */
  readonly rows: Stage;
  /** The ids of the only columns whose values may be new. */
  readonly assigned: readonly number[];
}

const updates = new WeakMap<Action, Update>();

/** `work` adds the update's actions to the transaction. */
export async function asUpdate(context: ReadContext, update: Update, work: () => Promise<unknown>): Promise<void> {
  const start = context.transaction.actions.length;
  await work();
  for (const action of context.transaction.actions.slice(start)) updates.set(action, update);
}

export const updateOf = (action: Action): Update | undefined => updates.get(action);

export function assignsTo({ target, assigned }: Update, end: KeyEnd): boolean {
  return target.columns.some(({ id, name }) => assigned.includes(id) && end.names.includes(name));
}

/** Whether the action may have changed which keys a table has. A row can move out of a partition with its key unchanged. */
export function mayChange(state: ClusterState, action: Action, end: KeyEnd): boolean {
  const update = updates.get(action);
  if (!update || assignsTo(update, end)) return true;
  return wholesOf(state, end.table)
    .slice(1)
    .some(({ id }) => id === update.target.id);
}
