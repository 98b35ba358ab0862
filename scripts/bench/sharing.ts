// Many users on one cluster: a light user beside a heavy one, what the query history costs, and what its advice saves.
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Database } from '@colonnade/client';
import { formatSize } from '@colonnade/protocol';
import { LocalCluster } from '../local-cluster.ts';
import { answerOf } from './contest.ts';
import { duration, report, sum } from './figures.ts';
import { fileOf } from './generated-files.ts';
import { cpuMilliseconds, pgbench, postgresUrl, setUp, type Work } from './pgbench.ts';
import { INSERTS } from './small-commits.ts';
import { median, time } from './timing.ts';
import { queriesIn, type TpchFiles } from './tpch-data.ts';

interface SharingOptions extends Partial<TpchFiles> {
  readonly nodes: number;
  readonly rows: number;
  readonly seconds: number;
  readonly only?: string;
}

const HEAVY_QUERIES = 8;
const JOIN = 'SELECT count(*), sum(a.amount + b.amount) FROM sales a JOIN sales b ON a.ticket = b.ticket + 7919';
const AGGREGATE = 'SELECT shop, count(*), sum(amount) FROM sales GROUP BY shop';
const WARM_UP_SECONDS = 3;
const POOR_KEYS = {
  lineitem: 'l_shipdate',
  orders: 'o_orderdate',
  part: 'p_name',
  partsupp: 'ps_availqty',
  customer: 'c_phone',
  supplier: 's_name',
  nation: 'n_name',
  region: 'r_name',
};

export async function benchSharing(options: SharingOptions): Promise<void> {
  const { nodes, only, data, queries } = options;
  if (!only || only === 'fairness') await fairness(options);
  if (!only || only === 'recording') await recording(options);
  if (only && only !== 'advice') return;
  if (data && queries) await advice(nodes, { data, queries });
  else console.log('The advice is not measured, since there is no --data and --queries.');
}

async function userOf(cluster: LocalCluster, admin: Database, username: string): Promise<Database> {
  await admin.execute(`CREATE USER ${username} PASSWORD 'bench'`);
  await admin.execute(`GRANT SELECT ON sales TO ${username}`);
  return connect(Object.assign(new URL(cluster.url), { username, password: 'bench' }).href);
}

async function timesFor(seconds: number, work: () => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  for (const end = Date.now() + seconds * 1000; Date.now() < end; ) times.push(await time(work));
  return times;
}

async function fairness({ nodes, rows, seconds }: SharingOptions): Promise<void> {
  const cluster = new LocalCluster(nodes);
  cluster.restart('memory=512MB');
  const admin = await connect(cluster.url);
  await admin.execute('CREATE TABLE sales (id bigint PRIMARY KEY, ticket bigint, shop integer, amount integer)');
  await admin.execute(
    `INSERT INTO sales SELECT n, n * 7919, n % 100, n % 997 FROM generate_series(1::bigint, ${rows}) n`,
  );
  const [heavy, light] = [await userOf(cluster, admin, 'heavy'), await userOf(cluster, admin, 'light')];
  let count = 0;
  const aggregate = (): Promise<unknown> => light.query(AGGREGATE);
  const lookUp = (): Promise<unknown> =>
    light.query('SELECT amount FROM sales WHERE id = $1', [((++count * 15_485_863) % rows) + 1]);
  await timesFor(1, lookUp);
  const alone = median(await timesFor(2, aggregate));
  let [busy, joins] = [true, 0];
  const joining = Array.from({ length: HEAVY_QUERIES }, async () => {
    for (; busy; joins++) await heavy.query(JOIN);
  }).map((loop) => loop.catch((error: unknown) => (busy ? Promise.reject(error) : undefined)));
  await Promise.race([...joining, sleep(1000)]);
  const beside = median(await Promise.race([timesFor(seconds, aggregate), Promise.all(joining).then(() => [])]));
  const lookups = (await timesFor(seconds, lookUp)).sort((a, b) => a - b);
  busy = false;
  const finished = joins;
  await Promise.all([admin, heavy, light].map((db) => db.close()));
  await Promise.all(joining);
  const name = `${rows / 1e6} million rows beside another user's ${HEAVY_QUERIES} joins`;
  report(
    `an aggregate of ${name}, times that alone`,
    beside / alone,
    { most: 5 },
    `${duration(beside)} against ${duration(alone)}`,
  );
  const from = `median ${duration(median(lookups))}; ${finished} joins ended meanwhile`;
  report(
    `a lookup in ${name}, 99th percentile`,
    lookups[Math.floor(lookups.length * 0.99)] ?? NaN,
    { most: 50, unit: ' ms' },
    from,
  );
  cluster.stop();
}

/** Two clusters take turns, so that a busy spell slows them alike. */
async function recording({ nodes, seconds }: SharingOptions): Promise<void> {
  const [kept, without] = [new LocalCluster(nodes), new LocalCluster(nodes)];
  without.restart('query_history=0');
  const works: Record<string, Work> = {
    '`SELECT 1`': { setup: ['SELECT 1'], script: 'SELECT 1;\n' },
    'a one-row insert': INSERTS,
  };
  for (const [name, work] of Object.entries(works)) {
    const costs = new Map([kept, without].map((cluster) => [cluster, [] as number[]]));
    for (const cluster of costs.keys()) {
      await setUp(postgresUrl(cluster), work);
      await pgbench(postgresUrl(cluster), work, WARM_UP_SECONDS);
    }
    for (let round = 0; round < seconds; round++) {
      for (const [cluster, own] of costs) {
        const before = cpuMilliseconds(cluster);
        const { commits } = await pgbench(postgresUrl(cluster), work, 1);
        // What is pending is written meanwhile, and must count.
        await sleep(500);
        own.push((cpuMilliseconds(cluster) - before) / commits);
      }
    }
    const [ours = NaN, theirs = NaN] = [...costs.values()].map(median);
    const from = `${Math.round(ours * 1000)} µs against ${Math.round(theirs * 1000)} µs`;
    report(`CPU of ${name} with the query history, times that without`, ours / theirs, { most: 1.05 }, from);
  }
  for (const cluster of [kept, without]) cluster.stop();
}

async function advice(nodes: number, { data, queries }: TpchFiles): Promise<void> {
  const cluster = new LocalCluster(nodes);
  for (const [table, key] of Object.entries(POOR_KEYS))
    await cluster.run('load', table, fileOf(data, table), '--create', '--shard', key);
  const db = await connect(cluster.url);
  const moved = async (): Promise<number> => {
    const bytes: number[] = [];
    for (const { sql } of queriesIn(queries)) {
      await db.query(sql);
      const [[plan] = []] = await answerOf(db, `EXPLAIN (ANALYZE, FORMAT JSON) ${sql}`);
      bytes.push(JSON.parse(String(plan)).bytesMoved);
    }
    return sum(bytes);
  };
  const before = await moved();
  const remedies = await answerOf(db, "SELECT remedy FROM sys.findings WHERE severity = 'advice'");
  for (const [remedy] of remedies) {
    console.log(remedy);
    await db.execute(String(remedy));
  }
  const after = await moved();
  await db.close();
  const from = `${formatSize(before)}, and ${formatSize(after)} after ${remedies.length} statements`;
  report(
    "TPC-H's moved bytes that the advice removes from poor shard keys",
    100 * (1 - after / before),
    { least: 50, unit: '%' },
    from,
  );
}
