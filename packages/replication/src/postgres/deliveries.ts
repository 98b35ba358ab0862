// What a PostgreSQL delivers: where the subscription goes on, the first copies that it lacks, and then the commits.

import type { Progress, SubscribedTable, Subscription } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type pg from 'pg';
import type { Change } from '../apply/sent-change.ts';
import type { Delivery, Pace } from '../subscribe/publisher.ts';
import { uncopied } from './first-copies.ts';
import { definitionOf, unsentColumns } from './generated-columns.ts';
import { advanced, lastCommit } from './history.ts';
import type { Lookups } from './lookups.ts';
import { formatLsn, parseLsn } from './lsn.ts';
import { PartitionKeys } from './partition-keys.ts';
import { copyRows, publishedTables } from './published-tables.ts';
import { Relations } from './relations.ts';
import { notInHistory, resume, type Start } from './resume.ts';
import { identify } from './server.ts';
import { beginAtNewSlot, lockTables } from './snapshot.ts';
import { Transactions } from './transactions.ts';
import { WalStream } from './wal-stream.ts';

const IDLE_MS = 1000;

export interface Following {
  readonly client: pg.Client;
  readonly lookups: Lookups;
  readonly subscription: Subscription;
  readonly fail: (error: unknown) => never;
}

export type Reached = Start & Pick<Progress, 'copies'>;

export async function* deliveries(
  following: Following,
  progress: Progress,
  pace: () => Pace,
): AsyncGenerator<Delivery> {
  const { client, subscription } = following;
  const start = yield* resumed(following, progress);
  const { head, pinnedBytes } = start;
  let { reached } = start;
  const outcome: Delivery['outcome'] = () => ({ ...reached, more: true });
  const wanted = uncopied(subscription.tables, progress.copies);
  async function* changes(): AsyncGenerator<Change> {
    reached = yield* firstCopy(following, wanted, reached);
  }
  if (wanted.length > 0) yield { firstCopy: true, pinnedBytes, changes: changes(), outcome };
  const relations = new Relations(subscription.tables, reached.copies, await PartitionKeys.read(client));
  yield* commits(following, reached, head, pace, relations);
}

export async function* resumed(
  { client, subscription }: Following,
  progress: Progress,
): AsyncGenerator<Delivery, { reached: Reached; head: bigint; pinnedBytes: number }> {
  const server = await identify(client);
  const reached = { ...(await resume(client, server, subscription, progress)), copies: progress.copies };
  const pinnedBytes = Math.max(0, Number(server.head - parseLsn(reached.position)));
  const outcome: Delivery['outcome'] = () => ({ ...reached, more: true });
  yield { firstCopy: false, pinnedBytes, outcome };
  if (reached.history.lostAt !== undefined)
    throw notInHistory(present(subscription.slot), 'the publisher has gone back to an earlier moment');
  return { reached, head: server.head, pinnedBytes };
}

async function* firstCopy(
  { client, subscription, fail }: Following,
  wanted: readonly SubscribedTable[],
  { position, copies, history }: Reached,
): AsyncGenerator<Change, Reached> {
  const { publications, slot } = subscription;
  const { temporary, position: at } = await beginAtNewSlot(client);
  const published = await publishedTables(client, publications);
  const tables = wanted.map(({ id, name }) => {
    const table = published.find((candidate) => candidate.id === id);
    if (table) return table;
    throw new ColonnadeError('42P01', `table "${name}" is no longer published: refresh the subscription`);
  });
  const changed = await lockTables(client, tables);
  if (changed) throw new ColonnadeError('55006', `table "${changed.name}" was altered as its first copy began`);
  for (const table of tables) {
    const unsent = unsentColumns(await definitionOf(client, table.id), table.columns);
    yield { kind: 'insert', table: { ...table, unsent }, rows: copyRows(client, table, fail) };
  }
  await client.query('COMMIT');
  await client.query(`DROP_REPLICATION_SLOT ${temporary}`);
  const span = {
    from: position,
    to: at,
    publications,
    last: await lastCommit(client, present(slot), publications, at),
  };
  const made = wanted.map(({ id, copy }) => [id, { revision: present(copy), position: at }]);
  return {
    position,
    copies: { ...copies, ...Object.fromEntries(made) },
    history: { ...history, copied: [...history.copied, span] },
  };
}

export async function* commits(
  { client, lookups, subscription }: Following,
  { position, copies, history }: Reached,
  head: bigint,
  pace: () => Pace,
  relations: Relations,
): AsyncGenerator<Delivery> {
  const { publications, slot, skip } = subscription;
  const stream = new WalStream(client, present(slot), publications, parseLsn(position));
  const transactions = new Transactions({ stream, relations, lookups, skip }, parseLsn(position));
  const outcome: Delivery['outcome'] = () => ({
    position: formatLsn(transactions.position),
    copies,
    history: advanced(history, transactions.position, transactions.last),
    more: transactions.position < head || stream.hasMore,
  });
  const culprit = (): string | undefined => transactions.culprit;
  try {
    for (let given = parseLsn(position); ; ) {
      const begun = await transactions.begins(IDLE_MS);
      const pinnedBytes = Math.max(0, Number(head - transactions.position));
      const delivery = { firstCopy: false, pinnedBytes, outcome };
      const answered = stream.hasAnswered();
      if (!begun) lookups.close();
      if (begun) yield { ...delivery, changes: transactions.changes(pace()), culprit };
      // Silence does not say that all is well.
      else if (answered || transactions.position > given) yield delivery;
      given = transactions.position;
      stream.confirm(given, !begun);
    }
  } finally {
    stream.close();
  }
}
