import { connect, type Database } from '@colonnade/client';
import { postgresInstalled } from '../../test/support/postgres.ts';
import { LocalCluster } from '../local-cluster.ts';
import { type BulkOptions, benchBulkWrites } from './bulk.ts';
import type { ContestOptions } from './contest.ts';
import { benchSmallCommits, type SmallCommitOptions } from './small-commits.ts';
import { printHeading, printTimes, race } from './timing.ts';

const KEYED_INSERTS = 300;
/** Prime, so that its multiples scatter over the keys and repeat none. */
const STRIDE = 15_485_863;

interface WritesOptions extends ContestOptions, BulkOptions, SmallCommitOptions {
  readonly keyed: number;
}

export async function benchWrites(options: WritesOptions): Promise<void> {
  if (!postgresInstalled) throw new Error('PostgreSQL, the peer for small commits, is not installed');
  const cluster = new LocalCluster(options.nodes);
  if (options.only !== undefined) return benchSmallCommits(cluster, options);
  const db = await connect(cluster.url);
  await benchBulkWrites(cluster, db, options);
  await benchSmallCommits(cluster, options);
  await benchKeyed(db, options.keyed);
  await db.close();
}

/** The tables have the even keys, and are given odd ones from all over that range. */
async function benchKeyed(db: Database, large: number): Promise<void> {
  const inserter = async (rows: number): Promise<() => Promise<unknown>> => {
    await db.execute(`CREATE TABLE keyed_${rows} (id bigint PRIMARY KEY, n integer)`);
    await db.execute(`INSERT INTO keyed_${rows} SELECT 2 * n, n FROM generate_series(1, ${rows}) AS series(n)`);
    let count = 0;
    return () => db.execute(`INSERT INTO keyed_${rows} VALUES ($1, 0)`, [2 * ((++count * STRIDE) % rows) + 1]);
  };
  const [intoLarge, intoSmall] = [await inserter(large), await inserter(Math.ceil(large / 10))];
  printHeading('a tenth');
  printTimes(`keyed insert, ${large}`, await race(KEYED_INSERTS, intoLarge, intoSmall));
}
