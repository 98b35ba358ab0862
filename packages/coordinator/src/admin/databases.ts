// The life cycle of a database, as actions for the log.

import {
  type Action,
  type ClusterState,
  collationForLocale,
  cubeClustersIn,
  drop,
  dropObjects,
  findDatabase,
  foundDatabase,
  OBJECT_IDS,
  objectsWithin,
  put,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Counters } from '@colonnade/transaction';
import { checkNoReplicationIn } from '../definitions/replication-objects.ts';
import { requireDatabase } from '../session/caller.ts';

export function checkNewDatabaseName(state: ClusterState, name: string): void {
  if (!/^\w[\w-]{0,62}$/.test(name)) {
    throw new ColonnadeError('42602', `"${name}" cannot name a database`, {
      hint: 'Use up to 63 letters, digits, _ and -.',
    });
  }
  if (findDatabase(state, name)) throw new ColonnadeError('42P04', `database "${name}" already exists`);
}

export async function createDatabase(
  state: ClusterState,
  name: string,
  counters: Counters,
  locale = 'C.UTF-8',
): Promise<Action[]> {
  checkNewDatabaseName(state, name);
  const collation = collationForLocale(locale);
  if (!collation) throw unsupported(`the locale "${locale}"`, { hint: 'Name one as in pg_collation, such as en_US.' });
  const database = await counters.take(OBJECT_IDS, 2);
  return foundDatabase(name, true, { database, schema: database + 1 }, collation === 'C.utf8' ? undefined : collation);
}

export function lockDatabase(state: ClusterState, name: string): Action[] {
  return [put('databases', { ...requireDatabase(state, name), locked: true })];
}

export function releaseDatabase(state: ClusterState, name: string): Action[] {
  return [put('databases', { ...requireDatabase(state, name), locked: false })];
}

export function destroyDatabase(state: ClusterState, name: string): Action[] {
  const { id, locked } = requireDatabase(state, name);
  if (!locked) {
    throw new ColonnadeError('55006', `database "${name}" is not locked, and only a locked one is destroyed`, {
      hint: `Lock it first with: colonnade lock ${name}`,
    });
  }
  checkNoReplicationIn(state, id);
  return [
    ...cubeClustersIn(state, name).map((cluster) => put('cubeClusters', { ...cluster, dropped: true })),
    ...dropObjects(objectsWithin(state, [id])),
    drop('databases', id),
  ];
}
