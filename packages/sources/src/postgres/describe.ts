// What PostgreSQL's catalogs say of a database and its tables.
import { collationForLocale, postgresType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { elementOf, lacksLength } from '@colonnade/sql';
import pg from 'pg';
import type { FoundColumn, FoundTable } from '../source.ts';
import { DEFINITIONS, foundType } from './definitions.ts';
import type { Row } from './pool.ts';
import { typeOfPostgres } from './types.ts';

/** For a table that has never been analysed. */
const GUESSED_ROW_BYTES = 60;

export interface PostgresColumn extends FoundColumn {
  /** Its type is `type` itself, and not a domain or one that converts to it. */
  readonly exact: boolean;
  /** It has a collation other than the database's, under which even equality may differ. */
  readonly collated: boolean;
}

export interface Engine {
  readonly version: number;
  /** Text is in UTF-8, and so has our lengths and can have our order. */
  readonly utf8: boolean;
  /** The database's own collation is C. */
  readonly sortsByCode: boolean;
  /** It has the GNU C library's "C.utf8", whose case and classes are ours. */
  readonly unicode: boolean;
}

/** Older versions have no `datlocprovider`. */
export const ENGINE_COLUMNS = `current_setting('server_version_num') AS version, getdatabaseencoding() AS encoding,
  (SELECT datcollate IN ('C', 'POSIX') AND datctype IN ('C', 'POSIX') AND coalesce(to_json(d) ->> 'datlocprovider', 'c') = 'c'
   FROM pg_database d WHERE datname = current_database()) AS by_code,
  version() LIKE '%-linux-gnu%' AND EXISTS (SELECT FROM pg_collation WHERE collname = 'C.utf8' AND collnamespace = 11) AS unicode`;

export function engineOf(row: Row): Engine {
  const [sortsByCode, unicode] = [row.by_code === 't', row.unicode === 't'];
  return { version: Number(row.version), utf8: row.encoding === 'UTF8', sortsByCode, unicode };
}

/** As JSON, since the column that names a locale differs by version. */
const COLLATION = '(SELECT to_json(o) FROM pg_collation o WHERE o.oid = a.attcollation AND o.oid <> 100)';

/** Gives a row for each column, and one with no table for a schema that has none. */
export function tablesQuery(schema: string, names?: readonly string[]): string {
  const named = names ? `AND c.relname IN (${names.map(pg.escapeLiteral).join(', ')})` : '';
  return `SELECT ${names ? '' : `${DEFINITIONS} AS definition, ${COLLATION} AS own_collation, `}c.relname, c.relispartition, a.attname, format_type(a.atttypid, a.atttypmod) AS native, a.atttypid,
  CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END AS base,
  CASE t.typtype WHEN 'd' THEN t.typtypmod ELSE a.atttypmod END AS modifier,
  a.attcollation NOT IN (0, 100) AS collated, c.relkind = 'v' OR c.relrowsecurity AS indirect,
  CASE WHEN c.reltuples > 0 THEN c.reltuples
    WHEN c.relkind IN ('r', 'm') THEN pg_relation_size(c.oid) / ${GUESSED_ROW_BYTES} END AS rows,
  CASE WHEN c.relkind = 'r' AND NOT c.relhassubclass AND NOT c.relrowsecurity THEN c.relpages END AS pages,
  current_setting('block_size') AS page_bytes
FROM pg_namespace n
LEFT JOIN (pg_class c JOIN pg_attribute a ON a.attrelid = c.oid JOIN pg_type t ON t.oid = a.atttypid)
  ON c.relnamespace = n.oid AND c.relkind IN ('r', 'v', 'm', 'f', 'p') AND a.attnum > 0 AND NOT a.attisdropped ${named}
WHERE n.nspname = ${pg.escapeLiteral(schema)} ORDER BY c.relname, a.attnum`;
}

export function tablesOf(rows: readonly Row[]): FoundTable<PostgresColumn>[] {
  const tables = new Map<string, FoundTable<PostgresColumn> & { columns: PostgresColumn[] }>();
  for (const row of rows) {
    const { relname: name } = row;
    if (!name) continue;
    const estimate = row.rows ? Number(row.rows) : undefined;
    const table = tables.get(name) ?? { name, columns: [], rows: estimate, isPartition: row.relispartition === 't' };
    tables.set(name, table);
    table.columns.push(columnOf(row));
  }
  return [...tables.values()];
}

function columnOf(row: Row): PostgresColumn {
  const ours = typeOfPostgres(Number(row.base), Number(row.modifier));
  // Our `char` of no length does not hold the trailing spaces that the server's may have.
  const type = ours && lacksLength(elementOf(ours)) ? undefined : ours;
  return {
    name: present(row.attname),
    nativeType: present(row.native),
    type,
    exact: type !== undefined && postgresType(type).oid === Number(row.atttypid),
    collated: row.collated === 't',
    definition: foundType(row.definition),
    collation: row.own_collation ? collationOf(JSON.parse(row.own_collation)) : undefined,
  };
}

interface ListedCollation {
  readonly collname: string;
  readonly collisdeterministic?: boolean;
  readonly collicurules?: string | null;
  readonly colllocale?: string | null;
  readonly colliculocale?: string | null;
  readonly collcollate: string | null;
}

function collationOf(listed: ListedCollation): FoundColumn['collation'] {
  const locale = listed.colllocale ?? listed.colliculocale ?? listed.collcollate;
  const isPlain = locale !== null && listed.collisdeterministic !== false && !listed.collicurules;
  return { name: listed.collname, ours: isPlain ? collationForLocale(locale) : undefined };
}
