// What a PostgreSQL says of itself and of a slot. A replication connection takes no parameters.
import { present } from '@colonnade/protocol';
import pg from 'pg';
import { parseLsn } from './lsn.ts';

export interface Server {
  readonly system: string;
  readonly version: number;
  /** A standby has none of its own: it may move to the next while we read. */
  readonly timeline: number | undefined;
  /** The end of its log. */
  readonly head: bigint;
  /** The next transaction's id. */
  readonly xid: number;
}

export interface Slot {
  readonly confirmed: bigint;
  /** How much of the log before that it keeps. */
  readonly keptBytes: bigint;
}

export async function firstRow(client: pg.Client, sql: string): Promise<Record<string, string | undefined>> {
  return (await client.query(sql)).rows[0] ?? {};
}

export async function identify(client: pg.Client): Promise<Server> {
  const { systemid, timeline, xlogpos } = await firstRow(client, 'IDENTIFY_SYSTEM');
  const { version, standby, xid } = await firstRow(
    client,
    `SELECT current_setting('server_version_num')::int / 10000 AS version, pg_is_in_recovery() AS standby,
      txid_snapshot_xmax(txid_current_snapshot()) % (1::bigint << 32) AS xid`,
  );
  return {
    system: present(systemid),
    version: Number(version),
    timeline: standby === 't' ? undefined : Number(timeline),
    head: parseLsn(present(xlogpos)),
    xid: Number(xid),
  };
}

/** Only one of the database that the client is in. */
export async function findSlot(client: pg.Client, name: string): Promise<Slot | undefined> {
  const { confirmed, kept } = await firstRow(
    client,
    `SELECT confirmed_flush_lsn AS confirmed, confirmed_flush_lsn - coalesce(restart_lsn, '0/0') AS kept
      FROM pg_replication_slots WHERE slot_name = ${pg.escapeLiteral(name)} AND database = current_database()`,
  );
  return confirmed ? { confirmed: parseLsn(confirmed), keptBytes: BigInt(present(kept)) } : undefined;
}

/** Where the server's history left an earlier timeline, if it comes from that one. */
export async function forkFrom(client: pg.Client, { timeline }: Server, earlier: number): Promise<bigint | undefined> {
  if (present(timeline) < earlier) return undefined;
  const { content = '' } = await firstRow(client, `TIMELINE_HISTORY ${timeline}`);
  const lines = content.split('\n').map((line) => line.trim().split(/\s+/));
  const fork = lines.find(([parent]) => parent === String(earlier))?.[1];
  return fork === undefined ? undefined : parseLsn(fork);
}
