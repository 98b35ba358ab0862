// CREATE, ALTER and DROP DATABASE. Unlike the commands, they make a database that is open, and drop one that is not locked.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, findDatabase, findSchema, put } from '@colonnade/catalog';
import { abortable, ColonnadeError, present } from '@colonnade/protocol';
import { createDatabase, destroyDatabase, lockDatabase } from '../admin/databases.ts';
import { requireMembership } from '../definitions/roles/owners.ts';
import { missing, requireDatabaseControl, requireRole } from '../names/lookup.ts';
import { signalProcess } from '../queries/processes/signals.ts';
import { requireDatabase } from '../session/caller.ts';
import { connectionLimitOf } from '../session/connection-limits.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../session/contexts.ts';
import { checkOutsideBlock } from '../session/session.ts';
import type { Feature } from '../statements/features.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { DATABASE_READERS } from './read.ts';

/** As in PostgreSQL, sessions that are just ending get this long. */
const WAIT_MS = 5000;
const POLL_MS = 50;

export const databases: Feature = {
  statements: {
    createDatabase: { read: DATABASE_READERS, writes: true, run: create },
    alterDatabase: { writes: true, run: alter },
    dropDatabase: { writes: true, run: remove },
  },
};

async function create(context: WriteContext, statement: StatementOf<'createDatabase'>): Promise<Result> {
  const { name, locale, connectionLimit = -1 } = statement;
  const { transaction, actor } = context;
  checkOutsideBlock(context.session, 'CREATE DATABASE');
  if (!actor.admin && !actor.createsDatabases)
    throw new ColonnadeError('42501', 'permission denied to create database');
  const { id: owner } =
    statement.owner === undefined ? actor : requireMembership(context, requireRole(context, statement.owner));
  transaction.add(await createDatabase(context.state, name, context.counters, locale));
  const database = requireDatabase(context.state, name);
  transaction.add([
    put('databases', { ...database, locked: false, owner, connectionLimit: connectionLimitOf(connectionLimit) }),
    put('schemas', { ...present(findSchema(context.state, database.id, 'public')), owner }),
  ]);
  return { tag: 'CREATE DATABASE' };
}

function alter(context: DefinitionContext, { name, connectionLimit }: StatementOf<'alterDatabase'>): Result {
  const database = requireOwnDatabase(context, name);
  if (connectionLimit !== undefined)
    context.transaction.add([put('databases', { ...database, connectionLimit: connectionLimitOf(connectionLimit) })]);
  return { tag: 'ALTER DATABASE' };
}

async function remove(context: WriteContext, { name, ifExists, force }: StatementOf<'dropDatabase'>): Promise<Result> {
  const tag = 'DROP DATABASE';
  checkOutsideBlock(context.session, tag);
  if (!findDatabase(context.state, name)) {
    missing(context, ifExists, '3D000', `database "${name}"`);
    return { tag };
  }
  const database = requireOwnDatabase(context, name);
  if (database.id === context.database.id) throw new ColonnadeError('55006', 'cannot drop the currently open database');
  if (database.locked && !context.rights.admin) throw new ColonnadeError('55000', `database "${name}" is locked`);
  context.transaction.add(lockDatabase(context.state, name));
  context.transaction.add(destroyDatabase(context.state, name));
  await waitUntilUnused(context, database, force);
  return { tag };
}

async function waitUntilUnused(context: WriteContext, { id, name }: Database, force: boolean): Promise<void> {
  const { processes, state, signal } = context;
  const users = async (): Promise<number[]> =>
    (await processes.list(state, signal)).flatMap((process) => (process.database === id ? process.id : []));
  for (const process of force ? await users() : []) await signalProcess(context, true, process, 0);
  const deadline = performance.now() + WAIT_MS;
  while ((await users()).length > 0) {
    if (performance.now() > deadline) {
      throw new ColonnadeError('55006', `database "${name}" is being accessed by other users`, {
        hint: 'End their sessions, or use WITH (FORCE).',
      });
    }
    await abortable(sleep(POLL_MS), signal);
  }
}

function requireOwnDatabase(context: NameContext, name: string): Database {
  const database = requireDatabase(context.state, name);
  requireDatabaseControl(context, database);
  return database;
}
