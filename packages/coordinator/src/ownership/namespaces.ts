// RENAME and OWNER TO of schemas and databases, and OWNER TO of servers.
import { cubeClustersIn, type Database, put, type Schema, tablesIn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { checkNewDatabaseName } from '../admin/databases.ts';
import { requireServer } from '../definitions/foreign/servers.ts';
import { giveAway } from '../definitions/roles/owners.ts';
import { checkNewSchemaName, requireSchemaCreation } from '../definitions/schemas.ts';
import { requireAdmin, requireSchema, requireSchemaControl } from '../names/lookup.ts';
import { spellingOf } from '../names/row-types.ts';
import { fenceWrites } from '../queries/fences.ts';
import { requireDatabase } from '../session/caller.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { redefineType } from '../types/alter-type.ts';

export function relabel(
  context: DefinitionContext,
  { keyword, name, change: { kind, to } }: StatementOf<'relabel'>,
): Result {
  if (keyword === 'schema') {
    const schema = requireSchema(context, name);
    requireSchemaControl(context, schema);
    if (kind === 'rename') renameSchema(context, schema, to);
    else giveAway(context, { collection: 'schemas', object: schema }, to);
    if (context.state.schemas.get(schema.id) !== schema) requireSchemaCreation(context);
  } else if (keyword === 'database') {
    const database = requireDatabase(context.state, name);
    requireAdmin(context, 'alter a database');
    if (kind === 'rename') renameDatabase(context, database, to);
    else giveAway(context, { collection: 'databases', object: database }, to);
  } else {
    requireAdmin(context, 'alter a server');
    giveAway(context, { collection: 'servers', object: requireServer(context, name) }, to);
  }
  return { tag: `ALTER ${keyword.toUpperCase()}` };
}

function renameSchema(context: DefinitionContext, old: Schema, name: string): void {
  checkNewSchemaName(context, name);
  const schema = { ...old, name };
  context.transaction.add([put('schemas', schema)]);
  for (const table of tablesIn(context.state, [old.id])) fenceWrites(context, table);
  for (const id of [...context.state.types.keys()]) {
    const defined = context.state.types.get(id);
    if (defined?.schema !== old.id || defined.domain) continue;
    const type = { ...defined.type, spelling: spellingOf(schema, defined.name) };
    redefineType(context, { ...defined, type });
  }
}

function renameDatabase(
  { state, transaction, database: current }: DefinitionContext,
  database: Database,
  name: string,
): void {
  checkNewDatabaseName(state, name);
  if (database.id === current.id) throw new ColonnadeError('0A000', 'current database cannot be renamed');
  const [cluster] = cubeClustersIn(state, database.name);
  if (cluster)
    throw new ColonnadeError('55006', `cube cluster "${cluster.name}" knows database "${database.name}" by its name`);
  transaction.add([put('databases', { ...database, name })]);
}
