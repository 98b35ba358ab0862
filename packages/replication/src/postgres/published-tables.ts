import { type PublishedName, TEXT } from '@colonnade/catalog';
import type { Rows, SizedChunk } from '@colonnade/coordinator';
import { ArrowImporter, readCopyData, schemaHeader } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import { CopyStream } from './copy-stream.ts';

const PATIENCE_MS = 60_000;

export interface PostgresTable extends PublishedName {
  readonly partitioned: boolean;
  readonly columns: readonly string[];
  /** SQL that is true of the published rows. */
  readonly filter: string;
  /** Whether its updates or deletes are published. */
  readonly needsKey: boolean;
}

/** A replication connection takes no parameters. Column lists and row filters came with version 15, hence the JSON. */
const describeTables = (names: string): string => `
  WITH published AS (
    SELECT c.oid, c.relkind, to_jsonb(p) AS entry, pubupdate OR pubdelete AS needs_key
    FROM pg_publication_tables p JOIN pg_publication USING (pubname)
    JOIN pg_namespace n ON n.nspname = p.schemaname
    JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = p.tablename
    WHERE p.pubname IN (${names}))
  SELECT json_build_object(
    'id', oid::bigint, 'schema', min(entry->>'schemaname'), 'name', min(entry->>'tablename'),
    'partitioned', relkind = 'p', 'needsKey', bool_or(needs_key),
    'filter', string_agg(coalesce(entry->>'rowfilter', 'true'), ' OR '),
    'columns', (
      SELECT coalesce(json_agg(attname ORDER BY attnum), '[]') FROM pg_attribute
      WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped
        AND (attgenerated = '' OR current_setting('server_version_num')::int >= 180000)
        AND EXISTS (SELECT FROM published WHERE oid = t.oid AND coalesce(entry->'attnames' ? attname::text, true)))
  ) AS description
  FROM published t
  WHERE NOT EXISTS (
    SELECT FROM pg_partition_ancestors(t.oid) a JOIN published above ON above.oid = a.relid WHERE above.oid <> t.oid)
  GROUP BY oid, relkind ORDER BY oid`;

export async function publishedTables(client: pg.Client, publications: readonly string[]): Promise<PostgresTable[]> {
  const known = (await client.query('SELECT pubname FROM pg_publication')).rows.map(({ pubname }) => pubname);
  const unknown = publications.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new ColonnadeError('42704', `publication "${unknown}" does not exist`);
  const { rows } = await client.query(describeTables(publications.map(pg.escapeLiteral).join()));
  return rows.map(({ description }) => JSON.parse(description));
}

/** Whether rows can leave the publisher's tables with no word of it. */
export async function hidesRemovals(client: pg.Client, publications: readonly string[]): Promise<boolean> {
  const names = publications.map(pg.escapeLiteral);
  const sql = `SELECT FROM pg_publication WHERE pubname IN (${names}) AND NOT (pubdelete AND pubtruncate)`;
  return (await client.query(sql)).rows.length > 0;
}

export function nameOf({ schema, name }: Omit<PublishedName, 'id'>): string {
  return `${quoteIdentifier(schema)}.${quoteIdentifier(name)}`;
}

export function sourceOf(table: PostgresTable): string {
  return `${table.partitioned ? '' : 'ONLY '}${nameOf(table)}`;
}

/** As text, which is how its changes come too. So a column of any type can go to one of `text` here. */
export function copyRows(client: pg.Client, table: PostgresTable, fail: (error: unknown) => never): Rows {
  const { columns: names, filter } = table;
  const fields = names.map((name) => ({ name, type: TEXT }));
  const command = `COPY (SELECT ${names.map(quoteIdentifier)} FROM ${sourceOf(table)} WHERE ${filter}) TO STDOUT`;
  const never = names.map(() => false);
  const letters = { delimiter: '\t', quote: '"', escape: '"', null: '\\N' };
  const format = { ...letters, csv: false, forceQuote: never, forceNotNull: never, forceNull: never };
  async function* data(): AsyncGenerator<Uint8Array> {
    const stream = new CopyStream(client, command, (row) => Buffer.from(row));
    for (;;) {
      const rows = await stream.take(PATIENCE_MS).catch(fail);
      if (!rows) return;
      yield Buffer.concat(rows);
    }
  }
  async function* chunks(): AsyncGenerator<SizedChunk> {
    const importer = new ArrowImporter(schemaHeader(fields));
    for await (const { header, body } of readCopyData(data(), { format, names, header: false }))
      yield { chunk: present(importer.read(header, body)), bytes: body.length };
  }
  return { fields, chunks: chunks() };
}
