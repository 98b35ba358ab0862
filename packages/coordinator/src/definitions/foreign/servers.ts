import { drop, findServer, put, type Server, tablesAt } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { changeOptions, wrapperNamed } from '@colonnade/sources';
import { labelOf, missing, requireAdmin } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { dropTables } from '../tables/drop-table.ts';

export function lookUpServer(context: NameContext, name: string): Server | undefined {
  return findServer(context.state, context.database.id, name);
}

export function requireServer(context: NameContext, name: string): Server {
  const server = lookUpServer(context, name);
  if (server) return server;
  throw new ColonnadeError('42704', `server "${name}" does not exist`);
}

/** For something to be created that is there: a notice under IF NOT EXISTS, and otherwise an error. */
export function duplicate(context: DefinitionContext, ifNotExists: boolean, what: string): void {
  if (!ifNotExists) throw new ColonnadeError('42710', `${what} already exists`);
  context.notices.push(`${what} already exists, skipping`);
}

export async function createServer(
  context: DefinitionContext,
  statement: StatementOf<'createServer'>,
): Promise<Result> {
  requireAdmin(context, 'create a server');
  const { name, wrapper } = statement;
  const options = changeOptions({}, statement.options, wrapperNamed(wrapper).serverOptions);
  if (lookUpServer(context, name)) duplicate(context, statement.ifNotExists, `server "${name}"`);
  else {
    const server = { id: await context.newId(), database: context.database.id, name, wrapper, options, mappings: [] };
    context.transaction.add([put('servers', server)]);
  }
  return { tag: 'CREATE SERVER' };
}

export function alterServer(context: DefinitionContext, { name, rename, options }: StatementOf<'alterServer'>): Result {
  requireAdmin(context, 'alter a server');
  const server = requireServer(context, name);
  if (rename !== undefined && lookUpServer(context, rename)) duplicate(context, false, `server "${rename}"`);
  const changed = changeOptions(server.options, options, wrapperNamed(server.wrapper).serverOptions);
  context.transaction.add([put('servers', { ...server, name: rename ?? name, options: changed })]);
  return { tag: 'ALTER SERVER' };
}

export function dropServer(
  context: DefinitionContext,
  { names, ifExists, cascade }: StatementOf<'dropServer'>,
): Result {
  requireAdmin(context, 'drop a server');
  const servers = [...new Set(names)].flatMap(
    (name) => lookUpServer(context, name) ?? missing(context, ifExists, '42704', `server "${name}"`),
  );
  for (const server of servers) {
    const tables = tablesAt(context.state, server);
    const dependent = tables[0] ? labelOf(tables[0]) : server.mappings[0] && 'a user mapping';
    if (dependent && !cascade) {
      throw new ColonnadeError('2BP01', `cannot drop server ${server.name} because ${dependent} depends on it`, {
        hint: 'Use DROP … CASCADE.',
      });
    }
    for (const table of tables) context.notices.push(`drop cascades to ${labelOf(table)}`);
    dropTables(context, tables, true);
    context.transaction.add([drop('servers', server.id)]);
  }
  return { tag: 'DROP SERVER' };
}
