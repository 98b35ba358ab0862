// One cluster, one folder and one bucket, for all the tests of files.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Database } from '@colonnade/client';
import { DuckDBInstance } from '@duckdb/node-api';
import type { Cluster } from '../support/cluster.ts';
import { writeIceberg } from '../support/iceberg.ts';
import { lines, script } from '../support/sql.ts';

export const lake = {
  /** The setting `file_roots`. The server `disk` is its folder `data`. */
  root: '',
  cluster: undefined as unknown as Cluster,
  db: undefined as unknown as Database,
};

export const rows = (sql: string) => lines(lake.db, sql);
export const run = (sql: string) => script(lake.db, sql);
export const onDisk = (path: string) => join(lake.root, 'data', path);

export function write(path: string, content: string | Uint8Array) {
  mkdirSync(dirname(onDisk(path)), { recursive: true });
  writeFileSync(onDisk(path), content);
}

let cases: Promise<void> | undefined;

/** Has pyiceberg write its tables into the folder `iceberg`, once. */
export function icebergCases() {
  cases ??= writeIceberg('cases', onDisk('iceberg'));
  return cases;
}

/** A query's rows, as a DuckDB of its own gives them. */
export async function duckdb(sql: string) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(sql)).getRowsJson().map((row) => row.join('|'));
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** Gives the file's bytes. */
export async function writeParquet(path: string, query: string, options = '') {
  write(path, '');
  await duckdb(`COPY (${query}) TO '${onDisk(path)}' (FORMAT parquet${options})`);
  return readFileSync(onDisk(path));
}

export const columnsOf = (table: string) =>
  rows(
    `SELECT attname || ' ' || format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = '${table}'::regclass AND attnum > 0 ORDER BY attnum`,
  );
