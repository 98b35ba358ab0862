// The life cycle of a database, as actions for the log.

import {
  type Action,
  type ClusterState,
  drop,
  findDatabase,
  foundDatabase,
  OBJECT_IDS,
  put,
  schemasIn,
  serversIn,
  tablesIn,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Counters } from '@colonnade/transaction';
import { dropCubesOfDatabase } from '../definitions/dependent-cubes.ts';
import { dropReplicationIn } from '../definitions/replication-objects.ts';
import { requireDatabase } from '../session/caller.ts';

export async function createDatabase(state: ClusterState, name: string, counters: Counters): Promise<Action[]> {
  if (!/^\w[\w-]{0,62}$/.test(name)) {
    throw new ColonnadeError('42602', `"${name}" cannot name a database`, {
      hint: 'Use up to 63 letters, digits, _ and -.',
    });
  }
  if (findDatabase(state, name)) throw new ColonnadeError('42P04', `database "${name}" already exists`);
  const database = await counters.take(OBJECT_IDS, 2);
  return foundDatabase(name, true, { database, schema: database + 1 });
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
  const schemas = schemasIn(state, id).map((schema) => schema.id);
  const tables = tablesIn(state, schemas).map((table) => drop('tables', table.id));
  const servers = serversIn(state, id).map((server) => drop('servers', server.id));
  return [
    ...dropReplicationIn(state, id),
    ...dropCubesOfDatabase(state, { id, name }),
    ...tables,
    ...servers,
    ...schemas.map((schema) => drop('schemas', schema)),
    drop('databases', id),
  ];
}
