import type { Catalog, Database, Role, Schema } from './cluster.ts';
import type { Table } from './tables.ts';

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

export function schemasIn(catalog: Catalog, database: number): Schema[] {
  return [...catalog.schemas.values()].filter((schema) => schema.database === database);
}

export function tablesIn(catalog: Catalog, schemaIds: readonly number[]): Table[] {
  const wanted = new Set(schemaIds);
  return [...catalog.tables.values()].filter((table) => wanted.has(table.schema));
}
