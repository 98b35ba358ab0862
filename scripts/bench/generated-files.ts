// The text files of the TPC's generators, turned into Parquet, from which both sides then load the same rows.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quoteText } from '@colonnade/protocol';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';

export interface GeneratedFiles {
  readonly data: string;
  readonly schema?: string;
  readonly keep?: string;
}

export interface TableDefinition {
  readonly name: string;
  readonly sql: string;
}

export const fileOf = (data: string, table: string): string => join(data, `${table}.parquet`);

export function tablesIn(schema: string): TableDefinition[] {
  const definitions = readFileSync(schema, 'utf8').matchAll(/CREATE TABLE\s+(\w+)[^;]+/gi);
  return [...definitions].map(([sql, name = '']) => ({ name: name.toLowerCase(), sql }));
}

/** A directory with TABLE.parquet for each table. With no schema, `data` must be one already. */
export async function asParquet({ data, schema, keep }: GeneratedFiles): Promise<string> {
  const tables = schema === undefined ? [] : tablesIn(schema);
  if (tables.every(({ name }) => existsSync(fileOf(data, name)))) return data;
  const bytes = tables.reduce((sum, { name }) => sum + statSync(textFileOf(data, name)).size, 0);
  const directory = keep ? join(keep, `parquet-of-${bytes}-bytes`) : mkdtempSync(join(tmpdir(), 'colonnade-'));
  if (keep) mkdirSync(directory, { recursive: true });
  else process.on('exit', () => rmSync(directory, { recursive: true, force: true }));
  const duckdb = await (await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })).connect();
  for (const table of tables) {
    const file = fileOf(directory, table.name);
    if (!existsSync(file)) await convert(duckdb, table, textFileOf(data, table.name), file);
  }
  duckdb.closeSync();
  return directory;
}

function textFileOf(data: string, table: string): string {
  const file = ['dat', 'tbl'].map((ending) => join(data, `${table}.${ending}`)).find(existsSync);
  if (file === undefined) throw new Error(`${data} has neither ${table}.dat nor ${table}.tbl`);
  return file;
}

async function convert(duckdb: DuckDBConnection, table: TableDefinition, from: string, to: string): Promise<void> {
  await duckdb.run(table.sql.replace(/\)\s*WITH\s*\([^)]*\)\s*$/i, ')'));
  const described = (await duckdb.runAndReadAll(`DESCRIBE ${table.name}`)).getRows();
  const columns = described.map(([name, type]) => `${quoteText(`${name}`.toLowerCase())}: ${quoteText(`${type}`)}`);
  // DuckDB overlooks a bar at the end of a line.
  const format = `delim = '|', quote = '', header = false, auto_detect = false, columns = {${columns.join(', ')}}`;
  const copy = (encoding: string): Promise<unknown> =>
    duckdb.run(
      `COPY (FROM read_csv(${quoteText(from)}, ${format}, encoding = '${encoding}')) TO ${quoteText(`${to}.part`)} (FORMAT parquet)`,
    );
  // Some releases of dsdgen write a few countries' names in Latin-1.
  await copy('utf-8').catch((error: unknown) => copy('latin-1').catch(() => Promise.reject(error)));
  renameSync(`${to}.part`, to);
}
