import { z } from 'zod';
import { ancestorsOf, isPartitioned } from '../children.ts';
import type { Catalog } from '../cluster.ts';
import { isColumnKey } from '../indexes.ts';
import { flag, type Infer, number, objectId, text } from '../records/fields.ts';
import { isWritable } from '../table-kinds.ts';
import type { Index, StoredTable, Table } from '../tables.ts';

export const OPERATIONS = ['insert', 'update', 'delete', 'truncate'] as const;
export type Operation = (typeof OPERATIONS)[number];

export const publicationRecord = z.object({
  id: objectId,
  database: objectId,
  name: text,
  owner: objectId,
  allTables: flag,
  /** These two may name what has been dropped since. */
  schemas: z.array(objectId),
  tables: z.array(objectId),
  operations: z.array(z.enum(OPERATIONS)),
  /** Whether partitions are sent under the name of their partitioned table. */
  viaRoot: flag,
  /** How many bytes one subscription may pin before writes are refused. */
  pinLimit: number,
});
export type Publication = Infer<typeof publicationRecord>;

export function publicationsIn(catalog: Catalog, database: number): Publication[] {
  return [...catalog.publications.values()].filter((publication) => publication.database === database);
}

/** The table, and then the partitioned tables that it is a part of, from the nearest. */
export function withRoots(catalog: Catalog, table: StoredTable): StoredTable[] {
  return [table, ...ancestorsOf(catalog, table).filter(isPartitioned)];
}

/** A partitioned table stands for whichever partitions it has. */
export function publishes(catalog: Catalog, publication: Publication, table: Table): table is StoredTable {
  const schema = catalog.schemas.get(table.schema);
  if (!isWritable(table) || schema?.database !== publication.database || schema.session) return false;
  const listed = ({ id, schema }: Table): boolean =>
    publication.tables.includes(id) || publication.schemas.includes(schema);
  return publication.allTables || withRoots(catalog, table).some(listed);
}

/** The tables under whose names these publications send rows. */
export function publishedTables(catalog: Catalog, publications: readonly Publication[]): StoredTable[] {
  const sends = (table: Table): table is StoredTable =>
    publications.some(
      (publication) => (publication.viaRoot || !isPartitioned(table)) && publishes(catalog, publication, table),
    );
  return [...catalog.tables.values()].filter(sends).filter((table) => !withRoots(catalog, table).slice(1).some(sends));
}

/** What a subscriber finds a row by. Unless one was chosen: the primary key, or a unique index, best one without NULLs. */
export function replicaKey(table: StoredTable): Index | undefined {
  if (table.replicaIdentity === 'nothing') return undefined;
  if (table.replicaIdentity === 'index') return table.indexes.find(({ replicaIdentity }) => replicaIdentity);
  const unique = table.indexes.filter((index) => isColumnKey(index) && !index.deferral);
  const required = ({ columns }: Index): boolean =>
    table.columns.every(({ id, notNull }) => notNull || !columns.includes(id));
  return unique.find(({ kind }) => kind === 'primaryKey') ?? unique.find(required) ?? unique[0];
}
