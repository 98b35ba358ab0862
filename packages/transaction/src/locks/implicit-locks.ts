import type { Action } from '@colonnade/catalog';
import type { LockMode } from './modes.ts';

/** The mode in which these actions need each table, against LOCK TABLE. Upkeep needs none. */
export function tableLocksFor(actions: readonly Action[]): Map<number, LockMode> {
  const modes = new Map<number, LockMode>();
  for (const action of actions) {
    if (action.kind === 'constrain' || action.kind === 'truncate') modes.set(action.table, 'AccessExclusiveLock');
    else if (action.kind === 'drop' && action.from === 'tables') modes.set(Number(action.key), 'AccessExclusiveLock');
    else if ((action.kind === 'addSegments' || action.kind === 'deleteRows') && !modes.has(action.table))
      modes.set(action.table, 'RowExclusiveLock');
  }
  return modes;
}
