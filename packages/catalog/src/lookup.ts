import type { Catalog, Database, Role, Schema } from './cluster.ts';
import type { DefinedType } from './defined-types.ts';
import type { Sequence } from './sequences/sequence.ts';
import { hasSegments } from './table-kinds.ts';
import { relationNamesOf, type StoredTable, type Table } from './tables.ts';

/** A finder over one collection. Collections never change, so each is indexed once. */
function byName<T>(keyOf: (object: T) => string): (objects: ReadonlyMap<number, T>, key: string) => T | undefined {
  const indexes = new WeakMap<object, Map<string, T>>();
  return (objects, key) => {
    const index = indexes.get(objects) ?? new Map([...objects.values()].map((object) => [keyOf(object), object]));
    indexes.set(objects, index);
    return index.get(key);
  };
}

const roles = byName<Role>((role) => role.name);
const databases = byName<Database>((database) => database.name);
const schemas = byName<Schema>((schema) => `${schema.database}.${schema.name}`);
const tables = byName<Table>((table) => `${table.schema}.${table.name}`);
const types = byName<DefinedType>((type) => `${type.schema}.${type.name}`);

const sequences = byName<Sequence>((sequence) => `${sequence.schema}.${sequence.name}`);

export function findRole(catalog: Catalog, name: string): Role | undefined {
  return roles(catalog.roles, name);
}

export function findDatabase(catalog: Catalog, name: string): Database | undefined {
  return databases(catalog.databases, name);
}

export function findSchema(catalog: Catalog, database: number, name: string): Schema | undefined {
  return schemas(catalog.schemas, `${database}.${name}`);
}

export function findTable(catalog: Catalog, schema: number, name: string): Table | undefined {
  return tables(catalog.tables, `${schema}.${name}`);
}

export function findType(catalog: Catalog, schema: number, name: string): DefinedType | undefined {
  return types(catalog.types, `${schema}.${name}`);
}

export function findSequence(catalog: Catalog, schema: number, name: string): Sequence | undefined {
  return sequences(catalog.sequences, `${schema}.${name}`);
}

export function sequencesIn(catalog: Catalog, schemaIds: readonly number[]): Sequence[] {
  return [...catalog.sequences.values()].filter(({ schema }) => schemaIds.includes(schema));
}

export function sequencesOwnedBy(catalog: Catalog, table: number): Sequence[] {
  return [...catalog.sequences.values()].filter(({ ownedBy }) => ownedBy?.table === table);
}

/** Those of its tables, indexes and sequences. */
export function relationNamesIn(catalog: Catalog, schema: number): string[] {
  const ofTables = tablesIn(catalog, [schema]).flatMap(relationNamesOf);
  return [...ofTables, ...sequencesIn(catalog, [schema]).map(({ name }) => name)];
}

export function schemasIn(catalog: Catalog, database: number): Schema[] {
  return [...catalog.schemas.values()].filter((schema) => schema.database === database);
}

export function tablesIn(catalog: Catalog, schemaIds: readonly number[]): Table[] {
  const wanted = new Set(schemaIds);
  return [...catalog.tables.values()].filter((table) => wanted.has(table.schema));
}

/** `database.schema.table`, for an admin who may be in any database. */
export function qualifiedName({ tables, schemas, databases }: Catalog, id: number): string {
  const table = tables.get(id);
  const schema = table && schemas.get(table.schema);
  return schema ? `${databases.get(schema.database)?.name}.${schema.name}.${table.name}` : 'a dropped table';
}

export type ShardedTable = StoredTable & { readonly placement: { readonly kind: 'sharded' } };

/** The tables that have a layout, but for temporary ones. */
export function shardedTables({ tables, schemas }: Catalog): ShardedTable[] {
  return [...tables.values()].filter(
    (table): table is ShardedTable =>
      hasSegments(table) && table.placement.kind === 'sharded' && !schemas.get(table.schema)?.session,
  );
}
