// A mirror applies changes as any subscription does, for as long as the publisher's definitions are those that it knows.
// When they are not, it reads them at a snapshot, and goes to exactly that moment in one transaction.

import type { Mirror, MirroredTable, Progress } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Change } from '../apply/sent-change.ts';
import { commits, type Following, type Reached, resumed } from '../postgres/deliveries.ts';
import { advanced, forgetDefinitions } from '../postgres/history.ts';
import { formatLsn, parseLsn } from '../postgres/lsn.ts';
import { PartitionKeys } from '../postgres/partition-keys.ts';
import type { Begin } from '../postgres/pgoutput.ts';
import { copyRows } from '../postgres/published-tables.ts';
import { beginAtNewSlot } from '../postgres/snapshot.ts';
import { Transactions } from '../postgres/transactions.ts';
import { WalStream } from '../postgres/wal-stream.ts';
import type { Delivery, Pace } from '../subscribe/publisher.ts';
import type { Doubts } from './doubts.ts';
import { MirroredRelations } from './relations.ts';
import { reshape } from './reshape.ts';
import { readShapes } from './shapes.ts';
import { type Step, stepsTo } from './steps.ts';
import { survey } from './survey.ts';
import { Watch } from './watch.ts';

export async function* mirrorDeliveries(
  following: Following,
  progress: Progress,
  pace: () => Pace,
  doubts: Doubts,
): AsyncGenerator<Delivery> {
  const { client, lookups, subscription } = following;
  const mirror = present(progress.mirror);
  const { reached, head, pinnedBytes } = yield* resumed(following, progress);
  const watch = new Watch(lookups, subscription.publications, mirror, doubts);
  doubts.stale ||= !(await watch.isCurrent());
  if (doubts.stale) {
    yield* catchUp(following, reached, mirror, doubts, pinnedBytes);
    throw doubts.settle();
  }
  const spans = mirror.tables.filter(({ left }) => !left).map((now) => ({ old: now, now, hasColumnList: false }));
  const mirroring = { spans, types: mirror.types, doubts, verify: watch.verify.bind(watch) };
  const relations = new MirroredRelations(mirroring, await PartitionKeys.read(client));
  for await (const delivery of commits(following, reached, head, pace, relations)) {
    yield { ...delivery, culprit: undefined };
    await watch.poll(parseLsn(delivery.outcome().position));
  }
}

async function* catchUp(
  { client, lookups, subscription, fail }: Following,
  from: Reached,
  old: Mirror,
  doubts: Doubts,
  pinnedBytes: number,
): AsyncGenerator<Delivery> {
  const { publications, slot } = subscription;
  const { temporary, position: until } = await beginAtNewSlot(client);
  const shapes = await readShapes(client, publications);
  const partitions = await PartitionKeys.read(client);
  let [reached, mirror] = [from, old];
  let made: { steps: readonly Step[]; tables: readonly MirroredTable[]; types: Mirror['types'] } | undefined;
  let stream: WalStream | undefined;

  async function* changes(): AsyncGenerator<Change> {
    const { steps, tables, types } = present(made);
    for (const [at, { copy, now }] of steps.entries()) {
      const table = { ...now.published, target: present(tables[at]).target };
      if (copy) yield { kind: 'insert', table, rows: copyRows(client, table, fail) };
    }
    await client.query('COMMIT');
    await client.query(`DROP_REPLICATION_SLOT ${temporary}`);
    const spans = steps.flatMap(({ copy, old, now: { hasColumnList } }, at) =>
      copy ? [] : [{ old: present(old), now: present(tables[at]), hasColumnList }],
    );
    // A row that enters a row filter can keep the delivery going past the snapshot.
    const watch = new Watch(lookups, publications, { tables, types }, doubts);
    const end = parseLsn(until);
    const verify = async (begin: Begin): Promise<void> => (begin.lsn < end ? undefined : watch.verify(begin));
    const copied = tables
      .filter((_, at) => steps[at]?.copy)
      .map((now) => ({ old: now, now, hasColumnList: false, since: end }));
    const relations = new MirroredRelations({ spans: [...spans, ...copied], types, doubts, verify }, partitions);
    await forgetDefinitions(client, present(slot), publications);
    stream = new WalStream(client, present(slot), publications, parseLsn(from.position));
    const transactions = new Transactions({ stream, relations, lookups, skip: undefined }, parseLsn(from.position));
    yield* transactions.changes({ commits: 0, merge: true }, end);
    const history = advanced(from.history, transactions.position, transactions.last);
    reached = { ...from, position: formatLsn(transactions.position), history };
  }

  const define: Delivery['define'] = async (definer, applyChanges) => {
    const planned = stepsTo(definer.context.state, old, shapes);
    const steps = await survey({ client, lookups, publications, doubts }, shapes, planned).catch(fail);
    mirror = await reshape(definer, old, shapes, steps, (tables, types) => {
      made = { steps, tables, types };
      return applyChanges();
    });
  };
  try {
    yield {
      firstCopy: true,
      pinnedBytes,
      changes: changes(),
      define,
      outcome: () => ({ ...reached, mirror, more: true }),
    };
  } finally {
    stream?.close();
  }
}
