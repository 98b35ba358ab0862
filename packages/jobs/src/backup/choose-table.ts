// The part of a backup that one table needs.
import {
  closureOf,
  type Database,
  EMPTY_STATE,
  type Listed,
  ownedAmong,
  partsOf,
  referencesOf,
  type Schema,
  type Sequence,
  standingAmong,
  type Table,
} from '@colonnade/catalog';
import { isReservedSchema } from '@colonnade/coordinator';
import { type backup, ColonnadeError, present } from '@colonnade/protocol';
import { parseIdentifier, parseTableName } from '@colonnade/sql';
import { tablesOf } from './contents.ts';

/** The tables that reading it reads, and what they refer to. But no role: a table must not bring back a login. */
export function chooseTable(objects: readonly Listed[], options: backup.RestoreOptions): Listed[] {
  const byId = new Map(objects.map((entry) => [entry.object.id, entry]));
  const table = findTable(objects, byId, present(options.table), options.database);
  const catalog = { ...EMPTY_STATE, tables: new Map(tablesOf(objects).map((other) => [other.id, other])) };
  const tables = new Map(closureOf(catalog, table, true).map((other) => [other.id, other]));
  const chosen = new Set(
    [...tables.values()].map((other): Listed => ({ collection: 'tables', object: standingAmong(tables, other) })),
  );
  for (const part of partsOf(objects, new Set(tables.keys()))) chosen.add(part);
  for (const entry of chosen) {
    for (const id of entry.collection === 'databases' ? [] : referencesOf(entry)) {
      const used = byId.get(id);
      if (used && used.collection !== 'roles' && used.collection !== 'tables') chosen.add(used);
    }
  }
  const restored = tablesOf([...chosen]);
  const all = [...chosen].map((entry) =>
    entry.collection === 'sequences' ? { ...entry, object: ownedAmong(restored, entry.object as Sequence) } : entry,
  );
  return options.into === undefined ? all : movedInto(all, table.schema, parseIdentifier(options.into));
}

function findTable(
  objects: readonly Listed[],
  byId: ReadonlyMap<number, Listed>,
  text: string,
  entered: string | undefined,
): Table {
  const { name, schema: schemaName, database: databaseName = entered } = parseTableName(text);
  const found = tablesOf(objects).flatMap((table) => {
    if (table.name !== name) return [];
    const schema = present(byId.get(table.schema)).object as Schema;
    const database = present(byId.get(schema.database)).object as Database;
    const fits = (schemaName ?? schema.name) === schema.name && (databaseName ?? database.name) === database.name;
    return [{ table, fits, fullName: `${database.name}.${schema.name}.${name}` }];
  });
  const [only, ...others] = found.filter(({ fits }) => fits);
  if (only && others.length === 0) return only.table;
  const hint = found.length > 0 ? `It has ${found.map(({ fullName }) => fullName).join(', ')}.` : undefined;
  throw only
    ? new ColonnadeError('42P09', `the backup has several tables called ${text}`, { hint })
    : new ColonnadeError('42P01', `the backup has no table ${text}`, { hint });
}

/** The table's schema takes the name, and what is in the others moves into it. */
function movedInto(objects: readonly Listed[], schema: number, name: string): Listed[] {
  if (isReservedSchema(name)) throw new ColonnadeError('42939', `schema name "${name}" is reserved`);
  return objects.flatMap(({ collection, object }): Listed[] => {
    if ('schema' in object) return [{ collection, object: { ...object, schema } }];
    if (collection !== 'schemas') return [{ collection, object }];
    return object.id === schema ? [{ collection, object: { ...(object as Schema), name } }] : [];
  });
}
