// Where a subscription goes on. Asked for a position of another history, PostgreSQL would start there without a word.
import type { History, Progress, Subscription } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type pg from 'pg';
import { needed, newHistory, readThrough, replays } from './history.ts';
import { formatLsn, parseLsn } from './lsn.ts';
import { findSlot, forkFrom, type Server, type Slot } from './server.ts';
import { anotherServer, isSameServer, isUnread, wasUpgraded } from './upgrade.ts';

export interface Start {
  readonly position: string;
  readonly history: History;
}

/** Gives the old position, with `lostAt` set, if the server has lost something that the subscriber has read. */
export async function resume(
  client: pg.Client,
  server: Server,
  subscription: Subscription,
  progress: Progress,
): Promise<Start> {
  const { publications, publisher } = subscription;
  const name = present(subscription.slot);
  const history = progress.history ?? newHistory(server, progress.position, publications);
  const lost = { position: progress.position, history: { ...history, lostAt: publisher } };
  // Another address may lead to the original, but only a commit that was read can show that.
  if (history.lostAt !== undefined && (history.lostAt === publisher || !history.read[0]?.last)) return lost;
  if (!isSameServer(server, subscription, progress)) return afterUpgrade(client, server, subscription, progress);
  const position = await positionIn(client, server, history, parseLsn(progress.position));
  if (position === undefined) return lost;
  if (position > server.head || needed(history) > server.head) {
    if (server.timeline !== undefined) return lost;
    throw new ColonnadeError('57P03', "it is a standby that has not reached the subscription's position");
  }
  const { confirmed } = await requireSlot(client, name);
  if (confirmed > position) throw notInHistory(name, 'this side was restored, or another client has read it');
  if (!(await replays(client, { name, confirmed }, history, position))) return lost;
  const { version, timeline } = server;
  const now = { ...history, version, timeline, xid: history.xid ?? server.xid, lostAt: undefined };
  return { position: formatLsn(position), history: readThrough(now, formatLsn(position), publications) };
}

export function notInHistory(slot: string, cause: string): ColonnadeError {
  const problem = `the subscription's position is not in the history of replication slot "${slot}"`;
  return new ColonnadeError('55000', `${problem}: ${cause}`, {
    detail: 'Drop the subscription, empty its tables and create it again.',
  });
}

/** A standby may be promoted a little short of our position, and yet have every commit that we read. */
async function positionIn(
  client: pg.Client,
  server: Server,
  history: History,
  position: bigint,
): Promise<bigint | undefined> {
  const { timeline } = history;
  if (timeline === undefined || server.timeline === undefined || timeline === server.timeline) return position;
  const fork = await forkFrom(client, server, timeline);
  if (fork === undefined || fork < needed(history)) return undefined;
  return fork < position ? fork : position;
}

async function afterUpgrade(
  client: pg.Client,
  server: Server,
  subscription: Subscription,
  progress: Progress,
): Promise<Start> {
  if (!(await wasUpgraded(client, server, subscription, progress))) throw anotherServer();
  const name = present(subscription.slot);
  const slot = await requireSlot(client, name);
  if (!isUnread(slot)) throw notInHistory(name, 'another client has read it since the upgrade');
  const position = formatLsn(slot.confirmed);
  return { position, history: newHistory(server, position, subscription.publications) };
}

async function requireSlot(client: pg.Client, name: string): Promise<Slot> {
  const slot = await findSlot(client, name);
  if (slot) return slot;
  throw new ColonnadeError('42704', `replication slot "${name}" does not exist`);
}
