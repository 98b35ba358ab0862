// Reads rows as the publisher has them now, which may be well after the change that is being applied.
import { present } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import { parseLsn } from './lsn.ts';
import type { Relation } from './pgoutput.ts';
import type { Key } from './row-keys.ts';
import { firstRow } from './server.ts';

/** The insert position may lie past a page's header, where no record ends. No commit record is as short as that. */
const PAGE_HEADER_BYTES = 40n;

export interface CurrentRows {
  /** By the JSON of the key. `xid` is of the transaction that last wrote the row. */
  readonly rows: ReadonlyMap<string, { readonly xid: number; readonly values: Key }>;
  /** A stream that has reached this position has brought every commit that the rows show. */
  readonly position: bigint;
  /** A commit can be streamed a moment before queries see it. */
  shows(xid: number): boolean;
}

/** Gives the key's columns and the wanted ones, and NULL for the others. */
export async function currentRows(
  client: pg.Client,
  { id, columns, key }: Relation,
  keys: readonly Key[],
  wanted: ReadonlySet<number>,
): Promise<CurrentRows> {
  await client.query('BEGIN READ ONLY ISOLATION LEVEL REPEATABLE READ');
  const { snapshot, position, source } = await firstRow(
    client,
    `SELECT txid_current_snapshot() AS snapshot,
      CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn() ELSE pg_current_wal_insert_lsn() END AS position,
      (SELECT CASE relkind WHEN 'p' THEN '' ELSE 'ONLY ' END || oid::regclass FROM pg_class WHERE oid = ${id}) AS source`,
  );
  const names = columns.map((name, at) => (wanted.has(at) || key.includes(at) ? quoteIdentifier(name) : 'NULL'));
  const listed = keys.map((values) => `(${values.map((value) => pg.escapeLiteral(String(value)))})`);
  const text = `SELECT xmin, ${names} FROM ${source} WHERE (${key.map((at) => names[at])}) IN (${listed})`;
  const found: Key[] = source ? (await client.query({ text, rowMode: 'array' })).rows : [];
  await client.query('COMMIT');
  return {
    rows: new Map(
      found.map(([xid, ...values]) => [JSON.stringify(key.map((at) => values[at])), { xid: Number(xid), values }]),
    ),
    position: parseLsn(present(position)) - PAGE_HEADER_BYTES,
    shows: showsIn(present(snapshot)),
  };
}

/** Whether a snapshot, as PostgreSQL prints it, shows a transaction that has committed. */
export function showsIn(snapshot: string): (xid: number) => boolean {
  const [, next, ...running] = snapshot.split(/[:,]/).filter(Boolean).map(BigInt);
  const after = (xid: number, full: bigint): bigint => BigInt.asIntN(32, BigInt(xid) - full);
  return (xid) => after(xid, present(next)) < 0 && running.every((full) => after(xid, full) !== 0n);
}
