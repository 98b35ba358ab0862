// A dashboard's query from a live view and from the table, under a stream of inserts, and what the view costs writers.
import { connect } from '@colonnade/client';
import { LocalCluster } from '../local-cluster.ts';
import { duration, report } from './figures.ts';
import { fillLarge } from './large-table.ts';
import { pgbench, postgresUrl, type Work } from './pgbench.ts';
import { median, time } from './timing.ts';

const ROUNDS = 2;
const TOTALS = 'SELECT shop, kind, count(*), sum(amount), max(amount) FROM sales GROUP BY 1, 2';
const DASHBOARD = 'SELECT shop, count(*), sum(amount), max(amount) FROM sales WHERE kind < 4 GROUP BY 1 ORDER BY 1';
const INSERTS: Work = {
  setup: [],
  script:
    '\\set n random(1, 1000000)\n\\set shop :n % 50\n\\set kind :n % 7\nINSERT INTO sales VALUES (:shop, :kind, :n);\n',
};

interface LiveOptions {
  readonly nodes: number;
  readonly rows: number;
  readonly seconds: number;
  readonly rate: number;
}

export async function benchLive({ nodes, rows, seconds, rate }: LiveOptions): Promise<void> {
  const cluster = new LocalCluster(nodes);
  const [db, url] = [await connect(cluster.url), postgresUrl(cluster)];
  await db.execute('CREATE TABLE sales (shop integer, kind integer, amount numeric(12,2))');
  await fillLarge(db, 'sales', 'n % 50, n % 7, n % 9973', rows);
  const measure = async (): Promise<{ query: number; writes: number }> => {
    const [times, until] = [[] as number[], performance.now() + seconds * 1000];
    const stream = pgbench(url, INSERTS, seconds, '--rate', `${rate}`);
    while (performance.now() < until) times.push(await time(() => db.query(DASHBOARD)));
    await stream;
    return { query: median(times), writes: (await pgbench(url, INSERTS, seconds)).rate };
  };
  await pgbench(url, INSERTS, Math.min(seconds, 3));
  const [plain, live] = [0, 1].map(() => ({ query: 0, writes: 0 })) as [Totals, Totals];
  // They take turns, so that a busy spell slows them alike.
  for (let round = 0; round < ROUNDS; round++) {
    add(plain, await measure());
    await db.execute(`CREATE MATERIALIZED VIEW totals WITH (refresh = 'always') AS ${TOTALS}`);
    await db.execute('REFRESH MATERIALIZED VIEW totals');
    add(live, await measure());
    await db.execute('DROP MATERIALIZED VIEW totals');
  }
  const times = `${duration(live.query)} against ${duration(plain.query)}, over ${rows.toLocaleString('en')} rows`;
  report('a dashboard from a live view, times faster', plain.query / live.query, { least: 20 }, times);
  const rates = `${Math.round(live.writes)} against ${Math.round(plain.writes)} commits a second`;
  report('time of an insert with a live view, times that without', plain.writes / live.writes, { most: 1.1 }, rates);
  const cloning = await time(() => db.execute('CREATE TABLE trial CLONE sales'));
  report("a clone of the dashboard's table", Math.round(cloning), { most: 1000, unit: ' ms' });
  await db.close();
}

type Totals = Record<'query' | 'writes', number>;

function add(totals: Totals, { query, writes }: Totals): void {
  totals.query += query / ROUNDS;
  totals.writes += writes / ROUNDS;
}
