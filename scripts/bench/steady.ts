// A steady stream of one-row commits, under which nothing but the table should grow.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Database } from '@colonnade/client';
import { LocalCluster } from '../local-cluster.ts';
import { duration, megabytes, report, sum } from './figures.ts';
import { pgbench, postgresUrl, setUp } from './pgbench.ts';
import { INSERTS } from './small-commits.ts';
import { median, time } from './timing.ts';

const SAMPLES = 10;

interface SteadyOptions {
  readonly nodes: number;
  readonly runs: number;
  readonly seconds: number;
  readonly rate: number;
}

export async function benchSteady({ nodes, runs, seconds, rate }: SteadyOptions): Promise<void> {
  const cluster = new LocalCluster(nodes);
  const db = await connect(cluster.url);
  await setUp(postgresUrl(cluster), INSERTS);
  const stream = pgbench(postgresUrl(cluster), INSERTS, seconds, '--rate', `${rate}`);
  const startedAt = performance.now();
  let busy = 0;
  for (let sample = 1; sample <= SAMPLES; sample++) {
    // The last is a little before the stream ends, when the table is nearly as large as it will be at rest.
    await sleep(Math.max(0, startedAt + (1000 * seconds * (sample - 0.3)) / SAMPLES - performance.now()));
    busy = await scanTime(db, runs);
    const elapsed = Math.round((performance.now() - startedAt) / 1000);
    console.log(`${elapsed} s: ${await sizes(cluster, db)}, scan ${duration(busy)}`);
  }
  const { commits, rate: reached } = await stream;
  const stored = Number((await db.query('SELECT count(*) FROM plain')).get(0)?.count);
  if (stored !== commits) throw new Error(`the table has ${stored} rows, and ${commits} were acknowledged`);
  await sleep(3000);
  const resting = await scanTime(db, runs);
  console.log(`at rest: ${await sizes(cluster, db)}, scan ${duration(resting)}`);
  const from = `${duration(busy)} against ${duration(resting)}, at ${Math.round(reached)} commits a second`;
  report('a scan under steady commits, times its time at rest', busy / resting, { most: 1.5 }, from);
  await db.close();
}

async function scanTime(db: Database, runs: number): Promise<number> {
  const times: number[] = [];
  while (times.length < runs)
    times.push(await time(() => db.query('SELECT account, count(*), sum(id), max(note) FROM plain GROUP BY account')));
  return median(times);
}

async function sizes({ nodes }: LocalCluster, db: Database): Promise<string> {
  const resident = (pid: number): number =>
    1024 * Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  const logOf = (dir: string): number =>
    sum(readdirSync(dir).flatMap((name) => (name.startsWith('commit-log') ? statSync(join(dir, name)).size : [])));
  const sql = "SELECT count(*) AS total, count(*) FILTER (WHERE holders = '') AS inline FROM sys.segments";
  const segments = (await db.query(sql)).get(0);
  return [
    `memory ${megabytes(sum(nodes.map(({ pid }) => resident(pid))))}`,
    `log ${megabytes(Math.max(...nodes.map(({ dir }) => logOf(dir))))}`,
    `${segments?.total} segments (${segments?.inline} inline)`,
  ].join(', ');
}
