import { drop, findSchema, labelOfObject, objectsWithin, put, type Schema, tablesIn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { missing, requireRole, requireSchema, requireSchemaControl } from '../names/lookup.ts';
import { SYSTEM_SCHEMA, SYSTEM_SCHEMAS } from '../names/search-path.ts';
import type { DefinitionContext, NameContext, StatementContext } from '../session/contexts.ts';
import type { Descriptors } from '../statements/descriptor.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { requireMembership } from './roles/owners.ts';
import { createElements } from './schema-elements.ts';
import { dropTables, dropWithDependents } from './tables/drop-table.ts';

export function isReservedSchema(name: string): boolean {
  return name.startsWith('pg_') || SYSTEM_SCHEMAS.includes(name);
}

export function requireSchemaCreation({ rights, database }: NameContext): void {
  if (rights.onDatabase(database, 'create')) return;
  throw new ColonnadeError('42501', 'permission denied: only an admin may create a schema', {
    hint: `An admin can allow it with GRANT CREATE ON DATABASE ${database.name}.`,
  });
}

const schemaExists = ({ state, database }: NameContext, name: string): boolean =>
  name === SYSTEM_SCHEMA || findSchema(state, database.id, name) !== undefined;

export function checkNewSchemaName(context: NameContext, name: string): void {
  if (schemaExists(context, name)) throw new ColonnadeError('42P06', `schema "${name}" already exists`);
  if (isReservedSchema(name)) throw new ColonnadeError('42939', `schema name "${name}" is reserved`);
}

export async function createSchema(
  context: StatementContext,
  { name: given, owner: named, ifNotExists, elements = [] }: StatementOf<'createSchema'>,
  others: Descriptors,
): Promise<Result> {
  requireSchemaCreation(context);
  const owner = named === undefined ? context.owner : requireMembership(context, requireRole(context, named));
  const name = given ?? owner.name;
  if (ifNotExists && schemaExists(context, name)) context.notices.push(`schema "${name}" already exists, skipping`);
  else {
    checkNewSchemaName(context, name);
    const schema = { id: await context.newId(), database: context.database.id, name, owner: owner.id, grants: [] };
    context.transaction.add([put('schemas', schema)]);
    await createElements(context, schema, elements, others);
  }
  return { tag: 'CREATE SCHEMA' };
}

export function dropSchema(
  context: DefinitionContext,
  { names, ifExists, cascade }: StatementOf<'dropSchema'>,
): Result {
  for (const name of new Set(names)) {
    if (!SYSTEM_SCHEMAS.includes(name) && !findSchema(context.state, context.database.id, name)) {
      missing(context, ifExists, '3F000', `schema "${name}"`);
      continue;
    }
    const schema = requireSchema(context, name);
    requireSchemaControl(context, schema);
    dropWholeSchema(context, schema, cascade);
  }
  return { tag: 'DROP SCHEMA' };
}

export function dropWholeSchema(context: DefinitionContext, { id, name }: Schema, cascade: boolean): void {
  const [first] = objectsWithin(context.state, [id]);
  if (first && !cascade) {
    throw new ColonnadeError('2BP01', `cannot drop schema ${name} because ${labelOfObject(first)} is in it`, {
      hint: 'Use DROP … CASCADE.',
    });
  }
  dropTables(context, tablesIn(context.state, [id]), true);
  dropWithDependents(context, objectsWithin(context.state, [id]), true);
  context.transaction.add([drop('schemas', id)]);
}
