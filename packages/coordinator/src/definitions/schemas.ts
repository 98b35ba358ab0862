import { drop, findSchema, labelOfObject, objectsWithin, put, tablesIn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { missing, requireAdmin, requireRole, requireSchema, requireSchemaControl } from '../names/lookup.ts';
import { SYSTEM_SCHEMA, SYSTEM_SCHEMAS } from '../names/search-path.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { dropTables, dropWithDependents } from './tables/drop-table.ts';

export function isReservedSchema(name: string): boolean {
  return name.startsWith('pg_') || SYSTEM_SCHEMAS.includes(name);
}

export async function createSchema(
  context: DefinitionContext,
  { name, owner, ifNotExists }: StatementOf<'createSchema'>,
): Promise<Result> {
  requireAdmin(context, 'create a schema');
  const { state, database } = context;
  if (name !== SYSTEM_SCHEMA && isReservedSchema(name))
    throw new ColonnadeError('42939', `schema name "${name}" is reserved`);
  if (name === SYSTEM_SCHEMA || findSchema(state, database.id, name)) {
    if (!ifNotExists) throw new ColonnadeError('42P06', `schema "${name}" already exists`);
    context.notices.push(`schema "${name}" already exists, skipping`);
  } else {
    const { id } = owner === undefined ? context.owner : requireRole(context, owner);
    context.transaction.add([
      put('schemas', { id: await context.newId(), database: database.id, name, owner: id, grants: [] }),
    ]);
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
    const within = objectsWithin(context.state, [schema.id]);
    if (within[0] && !cascade) {
      throw new ColonnadeError('2BP01', `cannot drop schema ${name} because ${labelOfObject(within[0])} is in it`, {
        hint: 'Use DROP … CASCADE.',
      });
    }
    dropTables(context, tablesIn(context.state, [schema.id]), true);
    dropWithDependents(context, objectsWithin(context.state, [schema.id]), true);
    context.transaction.add([drop('schemas', schema.id)]);
  }
  return { tag: 'DROP SCHEMA' };
}
