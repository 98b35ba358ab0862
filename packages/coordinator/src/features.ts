import { unsupported } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import { cancel } from './admin/cancel.ts';
import type { BlockStatement } from './calls/transaction-block.ts';
import { mdx } from './cubes/mdx.ts';
import { cube } from './cubes/statements/dispatch.ts';
import { alterForeignTable } from './definitions/foreign/alter-foreign-table.ts';
import { dropForeignTable } from './definitions/foreign/foreign-tables.ts';
import { importSchema } from './definitions/foreign/import-schema.ts';
import { alterServer, createExtension, createServer, dropServer } from './definitions/foreign/servers.ts';
import { userMapping } from './definitions/foreign/user-mappings.ts';
import { alterMember } from './definitions/members/alter-member.ts';
import { grant } from './definitions/roles/grant.ts';
import { alterRole, createRole, dropRole, grantRole } from './definitions/roles/roles.ts';
import { createSchema, dropSchema } from './definitions/schemas.ts';
import { alterTable } from './definitions/tables/alter-table.ts';
import { createTable, createTableAs } from './definitions/tables/create-table.ts';
import { dropTable } from './definitions/tables/drop-table.ts';
import { createIndex, dropIndex } from './definitions/tables/indexes.ts';
import { createView } from './definitions/views/create-view.ts';
import { explain } from './queries/explain.ts';
import type { StatementContext } from './session/context.ts';
import { setDefaultModes } from './settings/driver-settings.ts';
import { set, show } from './settings/settings.ts';
import type { Result, StatementOf } from './statements/result.ts';
import { insert } from './writes/insert.ts';
import { truncate } from './writes/truncate.ts';
import { planChange } from './writes/update-delete.ts';

/** A statement that runs within a transaction and streams no rows. */
export type Command = Exclude<Statement, { kind: 'select' | BlockStatement['kind'] }>;

type Handler<Kind extends Command['kind']> = (
  context: StatementContext,
  statement: StatementOf<Kind>,
) => Result | Promise<Result>;

const HANDLERS: { readonly [Kind in Command['kind']]: Handler<Kind> } = {
  alterForeignTable,
  alterMember,
  alterRole,
  alterServer,
  alterTable,
  cancel,
  connection: (_, { name }) => Promise.reject(unsupported(`${name} outside the PostgreSQL protocol`)),
  createExtension,
  createIndex,
  createRole,
  createSchema,
  createServer,
  createTable,
  createTableAs,
  createView,
  cube,
  delete: (context, statement) => planChange(context, statement).run(),
  dropForeignTable,
  dropIndex,
  dropRole,
  dropSchema,
  dropServer,
  dropTable,
  empty: () => ({ tag: '' }),
  explain,
  grant,
  grantRole,
  importSchema,
  insert,
  mdx,
  replication: (context, statement) => context.services.replication(context, statement),
  set,
  setDefaultModes,
  show,
  truncate,
  update: (context, statement) => planChange(context, statement).run(),
  userMapping,
};

export function isCommand(statement: Statement): statement is Command {
  return statement.kind in HANDLERS;
}

export async function runCommand(context: StatementContext, command: Command): Promise<Result> {
  return (HANDLERS[command.kind] as Handler<Command['kind']>)(context, command);
}

export function writes(command: Command): boolean {
  if (command.kind === 'explain') return command.analyze && command.statement.kind !== 'select';
  if (command.kind === 'cube') return command.command.kind !== 'wait';
  return !['cancel', 'connection', 'empty', 'mdx', 'set', 'setDefaultModes', 'show'].includes(command.kind);
}

/** What sys.queries shows, which is never a statement that may hold a password. */
export function listedText(statement: Statement, sql: string): string {
  if (statement.kind === 'replication' && statement.command.kind.endsWith('Subscription'))
    return 'CREATE, ALTER or DROP of a subscription';
  if (statement.kind === 'cube' && 'options' in statement.command) return 'CREATE or ALTER of a cube cluster';
  if (statement.kind === 'userMapping') return `${statement.action.toUpperCase()} USER MAPPING`;
  if (statement.kind === 'createServer' || statement.kind === 'alterServer') return 'CREATE or ALTER of a server';
  if (statement.kind === 'createRole' || statement.kind === 'alterRole') return 'CREATE or ALTER of a user or role';
  return statement.kind === 'createTable' && statement.definition.kind === 'remote' ? 'CREATE REMOTE TABLE' : sql;
}
