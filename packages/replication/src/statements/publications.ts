import {
  type Catalog,
  drop,
  familyOf,
  isPartitioned,
  isWritable,
  OPERATIONS,
  type Publication,
  publicationsIn,
  put,
  schemasIn,
} from '@colonnade/catalog';
import {
  type BindingContext,
  type DefinitionContext,
  labelOf,
  missing,
  requireAdmin,
  requireControl,
  requireRole,
  requireSchema,
  requireTable,
} from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import type { PublicationChange, PublishedObject } from '@colonnade/sql';
import type { CommandOf } from './command.ts';

const DEFAULT_PIN_LIMIT = 16 * 2 ** 30;

type Context = BindingContext & DefinitionContext;
type Contents = Pick<Publication, 'tables' | 'schemas'>;

function findPublication(catalog: Catalog, database: number, name: string): Publication | undefined {
  return publicationsIn(catalog, database).find((publication) => publication.name === name);
}

export function requirePublication(catalog: Catalog, database: number, name: string): Publication {
  const publication = findPublication(catalog, database, name);
  if (publication) return publication;
  throw new ColonnadeError('42704', `publication "${name}" does not exist`);
}

export async function createPublication(
  context: Context,
  { name, allTables, objects, options }: CommandOf<'createPublication'>,
): Promise<void> {
  if (allTables) requireAdmin(context, 'publish all tables');
  if (
    !schemasIn(context.state, context.database.id).some(
      (schema) => !schema.session && context.rights.onSchema(schema, 'create'),
    )
  )
    requireAdmin(context, 'create a publication without the privilege to create tables');
  checkNewName(context, name);
  const defaults = { operations: OPERATIONS, viaRoot: false, pinLimit: DEFAULT_PIN_LIMIT };
  const owned = { id: await context.newId(), database: context.database.id, owner: context.owner.id };
  const publication = { ...owned, name, allTables, ...contentsOf(context, objects), ...defaults, ...options };
  context.transaction.add([put('publications', publication)]);
}

export function alterPublication(context: Context, { name, change }: CommandOf<'alterPublication'>): void {
  const publication = requirePublication(context.state, context.database.id, name);
  checkOwner(context, publication);
  context.transaction.add([put('publications', { ...publication, ...changed(context, publication, change) })]);
}

export function dropPublication(context: Context, { names, ifExists }: CommandOf<'dropPublication'>): void {
  const publications = names.flatMap(
    (name) =>
      findPublication(context.state, context.database.id, name) ??
      missing(context, ifExists, '42704', `publication "${name}"`),
  );
  for (const publication of publications) checkOwner(context, publication);
  context.transaction.add(publications.map(({ id }) => drop('publications', id)));
}

function changed(context: Context, old: Publication, change: PublicationChange): Partial<Publication> {
  switch (change.kind) {
    case 'options':
      return change.options;
    case 'rename':
      checkNewName(context, change.to);
      return { name: change.to };
    case 'owner': {
      const owner = requireRole(context, change.to);
      if (!context.rights.isMemberOf(owner.id))
        throw new ColonnadeError('42501', `must be member of role "${owner.name}"`);
      return { owner: owner.id };
    }
    default: {
      if (old.allTables) throw new ColonnadeError('55000', `publication "${old.name}" is defined as FOR ALL TABLES`);
      const named = contentsOf(context, change.objects);
      if (change.kind === 'set') return named;
      const edit = { context, old, named, adding: change.kind === 'add' };
      return { tables: edited(edit, 'tables'), schemas: edited(edit, 'schemas') };
    }
  }
}

function edited(
  { context, old, named, adding }: { context: Context; old: Publication; named: Contents; adding: boolean },
  list: keyof Contents,
): number[] {
  const objects = context.state[list];
  const wrong = named[list].find((id) => old[list].includes(id) === adding);
  if (wrong !== undefined) {
    const what = `${list === 'tables' ? 'relation' : 'schema'} "${objects.get(wrong)?.name}"`;
    if (adding) throw new ColonnadeError('42710', `${what} is already member of publication "${old.name}"`);
    throw new ColonnadeError('42704', `${what} is not part of the publication`);
  }
  const kept = old[list].filter((id) => objects.has(id) && !named[list].includes(id));
  return adding ? [...kept, ...named[list]] : kept;
}

function contentsOf(context: Context, objects: readonly PublishedObject[]): Contents {
  const tables = objects.flatMap((object) => (object.kind === 'table' ? tablesOf(context, object) : []));
  const schemas = objects.flatMap((object) => (object.kind === 'schema' ? [schemaOf(context, object.name)] : []));
  return { tables: [...new Set(tables)], schemas: [...new Set(schemas)] };
}

/** As in PostgreSQL, the tables that inherit from it now are published too, but not those that do so later. */
function tablesOf(context: Context, { table: name, only }: PublishedObject & { kind: 'table' }): number[] {
  const named = requireTable(context, name, 'control');
  return (only || isPartitioned(named) ? [named] : familyOf(context.state, named)).map((table) => {
    requireControl(context, table);
    if (isWritable(table) && !context.state.schemas.get(table.schema)?.session) return table.id;
    throw new ColonnadeError('22023', `cannot add ${labelOf(table)} to a publication`, {
      detail: 'Only tables that are stored here, and are not temporary, can be published.',
    });
  });
}

function schemaOf(context: Context, name: string | undefined): number {
  requireAdmin(context, 'publish the tables of a schema');
  const schema = name ?? context.environment.schema;
  if (schema !== null) return requireSchema(context, schema).id;
  throw new ColonnadeError('3F000', 'no schema has been selected for CURRENT_SCHEMA');
}

function checkOwner(context: Context, { owner, name }: Publication): void {
  if (!context.rights.actsAs(owner)) throw new ColonnadeError('42501', `must be owner of publication ${name}`);
}

function checkNewName(context: Context, name: string): void {
  if (findPublication(context.state, context.database.id, name))
    throw new ColonnadeError('42710', `publication "${name}" already exists`);
}
