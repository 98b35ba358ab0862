// The definitions of the published tables and their types, as PostgreSQL's catalog has them.
import { FIRST_USER_OID, type MirroredColumn, type MirroredTable, type MirroredType } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import pg from 'pg';
import { type PostgresTable, publishedTables } from '../postgres/published-tables.ts';
import { firstRow } from '../postgres/server.ts';

/** A table with this many rows is sharded. */
const LARGE_ROWS = 100_000;

export interface ColumnShape extends MirroredColumn {
  /** Its value in the rows that are older than it. Partitions may disagree. */
  readonly missing: readonly (string | null)[];
}

export interface TableShape extends Omit<MirroredTable, 'target' | 'columns'> {
  readonly columns: readonly ColumnShape[];
  readonly published: PostgresTable;
  readonly hasColumnList: boolean;
  readonly isPartition: boolean;
}

export interface Shapes {
  readonly tables: readonly TableShape[];
  readonly types: readonly MirroredType[];
}

/** The column with ICU's locale has had three names. */
const collation = (oid: string): string => `(
  SELECT CASE WHEN NOT collisdeterministic THEN collname || ' (nondeterministic)' WHEN collnamespace = 11 THEN collname::text
    WHEN collprovider = 'i' THEN replace(coalesce(j->>'colllocale', j->>'colliculocale', j->>'collcollate'), '_', '-') || '-x-icu'
    ELSE j->>'collcollate' END
  FROM pg_collation o, to_jsonb(o) j WHERE o.oid = ${oid} AND o.oid <> 100)`;

const TYPED = `'name', a.attname, 'type', a.atttypid::bigint, 'modifier', a.atttypmod, 'collation', ${collation('a.attcollation')}`;

/** A table that leaves a published schema and comes back has a new row in pg_depend. */
const SCHEMA_STAMPS = `
  UNION ALL SELECT concat(s.oid, ':', d.xmin) FROM pg_publication_namespace s JOIN publications p ON p.oid = pnpubid
  JOIN pg_depend d ON d.classid = 'pg_class'::regclass AND d.objid = ANY (lineage)
    AND d.refclassid = 'pg_namespace'::regclass AND d.refobjid = pnnspid`;

const describeTables = (ids: readonly number[], names: string, version: number): string => `
  WITH RECURSIVE publications AS (SELECT oid, xmin AS stamp FROM pg_publication WHERE pubname IN (${names})),
  tree (root, id, stamp) AS (
    SELECT oid, oid, '' FROM pg_class WHERE oid = ANY ('{${ids}}') AND relkind = 'p'
    UNION ALL SELECT root, inhrelid, i.xmin::text FROM pg_inherits i JOIN tree ON inhparent = id)
  SELECT json_strip_nulls(json_build_object(
    'id', c.oid::bigint, 'width', relnatts, 'isPartition', relispartition,
    'hasColumnList', EXISTS (SELECT FROM pg_publication_rel r JOIN publications p ON p.oid = prpubid
      WHERE prrelid = c.oid AND to_jsonb(r)->>'prattrs' IS NOT NULL),
    'large', (SELECT sum(greatest(reltuples, pg_stat_get_live_tuples(oid))) >= ${LARGE_ROWS} FROM pg_class
      WHERE oid = ANY (holders) AND relkind = 'r') IS TRUE,
    'stamp', relfilenode || ' ' || (SELECT string_agg(stamp, ' ' ORDER BY stamp) FROM (
      SELECT concat(oid, ':', stamp) AS stamp FROM publications
      UNION ALL SELECT r.oid::text FROM pg_publication_rel r JOIN publications p ON p.oid = prpubid WHERE prrelid = ANY (lineage)
      UNION ALL SELECT xmin::text FROM pg_inherits WHERE inhrelid = ANY (lineage) AND relispartition
      ${version >= 150_000 ? SCHEMA_STAMPS : ''}) stamps),
    'partitions', ARRAY(SELECT json_build_object('id', id::bigint, 'stamp', concat(p.relfilenode, ' ', stamp))
      FROM tree JOIN pg_class p ON p.oid = id WHERE root = c.oid AND id <> root ORDER BY id),
    'columns', ARRAY(
      SELECT json_build_object(${TYPED}, 'number', attnum, 'notNull', attnotnull,
        'expression', (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = c.oid AND adnum = attnum AND attgenerated <> ''),
        'missing', ARRAY(SELECT DISTINCT CASE WHEN m.atthasmissing THEN array_to_string(m.attmissingval, '') END
          FROM pg_attribute m JOIN pg_class h ON h.oid = m.attrelid
          WHERE m.attrelid = ANY (holders) AND m.attname = a.attname AND h.relkind <> 'p'))
      FROM pg_attribute a WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum),
    'keys', ARRAY(
      SELECT json_build_object('id', indexrelid::bigint, 'primary', indisprimary, 'columns', (indkey::int2[])[:indnkeyatts - 1])
      FROM pg_index WHERE indrelid = c.oid AND indisunique AND indisvalid AND indimmediate AND indpred IS NULL AND indexprs IS NULL
      ORDER BY indisprimary DESC, indexrelid))) AS description
  FROM pg_class c, LATERAL (SELECT c.oid || ARRAY(SELECT relid::oid FROM pg_partition_ancestors(c.oid)) AS lineage,
    c.oid || ARRAY(SELECT id FROM tree WHERE root = c.oid) AS holders OFFSET 0) family
  WHERE c.oid = ANY ('{${ids}}') ORDER BY c.oid`;

const PARTS = `
  SELECT a.attnum, a.attname, a.atttypid, a.atttypmod, a.attcollation FROM pg_attribute a
  WHERE attrelid = t.typrelid AND attnum > 0 AND NOT attisdropped
  UNION ALL SELECT 0, '', t.typbasetype, t.typtypmod, t.typcollation WHERE t.typtype = 'd'
  UNION ALL SELECT 0, '', t.typelem, -1, 0 WHERE t.typtype = 'b' AND t.typcategory = 'A'`;

const describeTypes = (ids: readonly number[]): string => `
  WITH RECURSIVE needed (id) AS (
    SELECT unnest('{${ids}}'::oid[])
    UNION SELECT atttypid FROM needed JOIN pg_type t ON t.oid = id, LATERAL (${PARTS}) a WHERE atttypid >= ${FIRST_USER_OID})
  SELECT json_strip_nulls(json_build_object('id', id::bigint, 'schema', nspname, 'name', typname,
    'kind', CASE WHEN typtype = 'e' THEN 'enum' WHEN typtype = 'd' THEN 'domain' WHEN typdelim <> ',' THEN 'other'
      WHEN typcategory = 'A' THEN 'array' WHEN typtype = 'b' THEN 'opaque'
      WHEN EXISTS (SELECT FROM pg_class WHERE oid = typrelid AND relkind = 'c') THEN 'composite' ELSE 'other' END,
    'labels', ARRAY(SELECT json_build_object('id', oid::bigint, 'label', enumlabel, 'stamp', xmin::text)
      FROM pg_enum WHERE enumtypid = id ORDER BY enumsortorder),
    'parts', ARRAY(SELECT json_build_object(${TYPED}) FROM (${PARTS}) a ORDER BY attnum))) AS description
  FROM needed JOIN pg_type t ON t.oid = id JOIN pg_namespace n ON n.oid = typnamespace ORDER BY id`;

export async function readShapes(client: pg.Client, publications: readonly string[]): Promise<Shapes> {
  const names = publications.map(pg.escapeLiteral).join();
  const { version, partial } = await firstRow(
    client,
    `SELECT current_setting('server_version_num') AS version, (SELECT min(pubname) FROM pg_publication
      WHERE pubname IN (${names}) AND NOT (pubinsert AND pubupdate AND pubdelete AND pubtruncate)) AS partial`,
  );
  if (partial) {
    throw unsupported(`create_tables with publication "${partial}", which leaves out some operations,`, {
      detail: 'A table that is copied again would not have the rows that its changes had led to.',
    });
  }
  const described = async <T>(sql: string): Promise<T[]> =>
    (await client.query(sql)).rows.map(({ description }) => JSON.parse(description));
  const published = new Map((await publishedTables(client, publications)).map((table) => [table.id, table]));
  const found = await described<TableShape>(describeTables([...published.keys()], names, Number(version)));
  const tables = found.map((table) => asPublished(table, present(published.get(table.id))));
  const used = new Set(tables.flatMap(({ columns }) => columns.map(({ type }) => type)));
  const own = [...used].filter((id) => id >= FIRST_USER_OID);
  return { tables, types: own.length > 0 ? await described(describeTypes(own)) : [] };
}

function asPublished(table: TableShape, published: PostgresTable): TableShape {
  const columns = table.columns.flatMap((column) => {
    if (published.columns.includes(column.name)) return [{ ...column, expression: undefined }];
    return column.expression !== undefined && !table.hasColumnList ? [column] : [];
  });
  const keys = table.keys.filter((key) => key.columns.every((at) => columns.some(({ number }) => number === at)));
  return { ...table, schema: published.schema, name: published.name, published, columns, keys };
}

/** The locale by which the publisher's database sorts text, unless that is by code point. */
export async function databaseLocale(client: pg.Client): Promise<string | undefined> {
  const { locale } = await firstRow(
    client,
    `SELECT coalesce(j->>'datlocale', j->>'daticulocale', j->>'datcollate') AS locale
      FROM pg_database d, to_jsonb(d) j WHERE datname = current_database()`,
  );
  return /^(C|POSIX)(\.|$)/.test(present(locale)) ? undefined : locale;
}
