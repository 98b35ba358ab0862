import { connect, type Database } from '@colonnade/client';
import { LocalCluster } from '../local-cluster.ts';
import { benchBulkChanges } from './bulk-changes.ts';
import { BulkContest } from './bulk-contest.ts';
import { benchLoading, lineitem, reviews } from './loading.ts';

export interface BulkOptions {
  readonly data?: string;
  /** Rows in a load. The table that is changed has twice as many. */
  readonly rows: number;
}

export async function benchBulk(options: BulkOptions & { readonly nodes: number }): Promise<void> {
  const cluster = new LocalCluster(options.nodes);
  const db = await connect(cluster.url);
  await benchBulkWrites(cluster, db, options);
  await db.close();
}

export async function benchBulkWrites(cluster: LocalCluster, db: Database, { data, rows }: BulkOptions): Promise<void> {
  const contest = await BulkContest.open(cluster, db);
  await benchLoading(contest, reviews(rows));
  if (data !== undefined) await benchLoading(contest, lineitem(data));
  await benchBulkChanges(contest, 2 * rows);
  contest.duckdb.closeSync();
}
