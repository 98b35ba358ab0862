// A restored PostgreSQL gives out the same positions again, and from a plain copy it even keeps its timeline. So the
// subscriber remembers the last commit that it read. A log that has that commit has everything before it too.
import type { History, LogSpan } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import { formatLsn, later, parseLsn } from './lsn.ts';
import { type Begin, decodeMessage } from './pgoutput.ts';
import { firstRow, type Server } from './server.ts';

export function newHistory(server: Server, from: string, publications: readonly string[]): History {
  const { system, version, timeline, xid } = server;
  return { system, version, timeline, xid, read: [{ from, publications }], copied: [] };
}

/** From here on, the log is read through these publications. */
export function readThrough(history: History, position: string, publications: readonly string[]): History {
  const open = present(history.read.at(-1));
  if (JSON.stringify(open.publications) === JSON.stringify(publications)) return history;
  const read = [...history.read.slice(0, -1), { ...open, to: position }, { from: position, publications }];
  return { ...history, read };
}

/** `last` is the latest commit that has been read since `history`, if there is one. */
export function advanced(history: History, position: bigint, last: Begin | undefined): History {
  const copied = history.copied.filter(({ to }) => parseLsn(present(to)) > position);
  if (!last) return { ...history, copied };
  const { publications } = present(history.read.at(-1));
  return { ...history, xid: last.xid, copied, read: [{ from: formatLsn(last.lsn), publications, last: markOf(last) }] };
}

/** The position that a log must have reached to hold all that the subscriber has. */
export function needed({ read, copied }: History): bigint {
  const { from, last } = present(read.at(-1));
  const ends = copied.map(({ to }) => parseLsn(present(to)));
  return ends.reduce(later, parseLsn(from) + (last ? 1n : 0n));
}

/**
 * Whether the slot gives again what it gave. What it has confirmed is in this log already, since the slot is restored
 * with the log. It is moved to the start of each span, because a publication cannot be read from before it was made.
 */
export async function replays(
  client: pg.Client,
  slot: { readonly name: string; readonly confirmed: bigint },
  { read, copied }: History,
  position: bigint,
): Promise<boolean> {
  let { confirmed } = slot;
  for (const span of [...read, ...copied]) {
    const to = span.to ?? formatLsn(position);
    if (parseLsn(to) <= confirmed) continue;
    if (parseLsn(span.from) > confirmed) {
      await client.query(`SELECT pg_replication_slot_advance(${pg.escapeLiteral(slot.name)}, '${span.from}')`);
      confirmed = parseLsn(span.from);
    }
    const expected = span.last && parseLsn(span.last.lsn) >= confirmed ? span.last : undefined;
    const found = await lastCommit(client, slot.name, span.publications, to);
    if (found?.lsn !== expected?.lsn || found?.time !== expected?.time) return false;
  }
  return true;
}

/**
 * A connection that has queried a table has today's definition in its caches, and START_REPLICATION would decode older
 * changes by that. Any look at a slot through SQL empties them.
 */
export async function forgetDefinitions(
  client: pg.Client,
  slot: string,
  publications: readonly string[],
): Promise<void> {
  await lastCommit(client, slot, publications, '0/1');
}

/** Of those that the slot has not confirmed, before a position. It leaves the slot as it is. */
export async function lastCommit(
  client: pg.Client,
  slot: string,
  publications: readonly string[],
  before: string,
): Promise<LogSpan['last']> {
  const names = pg.escapeLiteral(publications.map(quoteIdentifier).join());
  // A Begin message starts with its letter and its commit's position, so these sort as their commits do.
  const bound = `\\x42${parseLsn(before).toString(16).padStart(16, '0')}`;
  const { message } = await firstRow(
    client,
    `SELECT encode(data, 'hex') AS message FROM pg_logical_slot_peek_binary_changes(
        ${pg.escapeLiteral(slot)}, '${before}', NULL, 'proto_version', '1', 'publication_names', ${names})
      WHERE data > 'B' AND data < ${pg.escapeLiteral(bound)} ORDER BY data DESC LIMIT 1`,
  );
  return message === undefined ? undefined : markOf(decodeMessage(Buffer.from(message, 'hex')) as Begin);
}

function markOf({ lsn, time }: Begin): LogSpan['last'] {
  return { lsn: formatLsn(lsn), time: String(time) };
}
