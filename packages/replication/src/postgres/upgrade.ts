// pg_upgrade makes a server with a new identifier and a new log. From version 17 it also makes each slot again, and
// refuses to run while one has changes to send.
import type { Progress, Subscription } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import pg from 'pg';
import { parseLsn } from './lsn.ts';
import { firstRow, type Server, type Slot } from './server.ts';

const KEEPS_SLOTS_FROM = 17;
/** A slot that nobody has read keeps one short record, and perhaps a page's header. */
const NEW_SLOT_BYTES = 128n;

export function isSameServer(server: Server, { origin }: Subscription, { history }: Progress): boolean {
  return server.system === (history?.system ?? origin);
}

/** pg_upgrade keeps the tables' OIDs, and writes the catalog anew, in transactions that follow all the old server's. */
export async function wasUpgraded(
  client: pg.Client,
  server: Server,
  { tables, publications }: Subscription,
  { history, position }: Progress,
): Promise<boolean> {
  if (history?.xid === undefined || history.version < KEEPS_SLOTS_FROM) return false;
  if (server.version < history.version || server.head < parseLsn(position)) return false;
  const same = tables.map(({ id, name }) => `(${id}::oid, ${pg.escapeLiteral(name)})`);
  const { upgraded } = await firstRow(
    client,
    `SELECT bool_and(age(xmin) < age('${history.xid}'::xid))
        AND ${same.length === 0 || `EXISTS (SELECT FROM pg_class WHERE (oid, relname::text) IN (VALUES ${same}))`} AS upgraded
      FROM pg_publication WHERE pubname IN (${publications.map(pg.escapeLiteral)})`,
  );
  return upgraded === 't';
}

export function isUnread({ keptBytes }: Slot): boolean {
  return keptBytes <= NEW_SLOT_BYTES;
}

export function anotherServer(): ColonnadeError {
  return new ColonnadeError('55000', 'it is not the server that the subscription was created on', {
    detail: `Nor is it known to be that server after a pg_upgrade that kept its slots, as one from version ${KEEPS_SLOTS_FROM} does.`,
  });
}
