// What history costs under a stream of one-row commits, and how long the past and a clone take.
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, type Database } from '@colonnade/client';
import { LocalCluster } from '../local-cluster.ts';
import { duration, report } from './figures.ts';
import { fillLarge } from './large-table.ts';
import { cpuMilliseconds, pgbench, postgresUrl, setUp, type Work } from './pgbench.ts';
import { INSERTS } from './small-commits.ts';
import { time } from './timing.ts';

const ACCOUNTS = 100_000;
const SETTLING_MS = 3000;

const UPDATES: Work = {
  setup: [
    'CREATE TABLE accounts (id integer PRIMARY KEY, balance bigint, note text)',
    `INSERT INTO accounts SELECT n, 0, 'an account' FROM generate_series(1, ${ACCOUNTS}) n`,
  ],
  script: `\\set id random(1, ${ACCOUNTS})\nUPDATE accounts SET balance = balance + 1 WHERE id = :id;\n`,
};

interface HistoryOptions {
  readonly nodes: number;
  readonly seconds: number;
  readonly rate: number;
  readonly rows: number;
}

export async function benchHistory(options: HistoryOptions): Promise<void> {
  const cluster = new LocalCluster(options.nodes);
  const db = await connect(cluster.url);
  for (const [name, table, work] of [
    ['insert', 'plain', INSERTS],
    ['update', 'accounts', UPDATES],
  ] as const) {
    await setUp(postgresUrl(cluster), work);
    // Until the nodes have compiled their code, whichever stream comes first costs more.
    await stream(cluster, work, options);
    await db.execute('ALTER DATABASE main SET history = 0');
    const without = await stream(cluster, work, options);
    await db.execute('ALTER DATABASE main RESET history');
    await sleep(SETTLING_MS);
    const [moment, before] = [await textOf(db, 'SELECT now()'), await historyBytes(db)];
    const kept = await stream(cluster, work, options);
    await sleep(SETTLING_MS);
    const costs = `${duration(kept.cpu)} against ${duration(without.cpu)}, at ${Math.round(kept.rate)} commits a second`;
    report(`CPU of a one-row ${name} with history, times that without`, kept.cpu / without.cpu, { most: 1.1 }, costs);
    const bytes = Math.round(((await historyBytes(db)) - before) / kept.commits);
    const past = await time(() => db.query(`SELECT count(*) FROM ${table} FOR SYSTEM_TIME AS OF '${moment}'`));
    report(
      `bytes of history for a one-row ${name}`,
      bytes,
      { most: 100 },
      `a count as of ${kept.commits} commits ago took ${duration(past)}`,
    );
  }
  await db.execute('CREATE TABLE large (n integer, kind integer)');
  await fillLarge(db, 'large', 'n, n % 1000', options.rows);
  const cloning = await time(() => db.execute('CREATE TABLE trial CLONE large'));
  report(`a clone of ${options.rows.toLocaleString('en')} rows`, Math.round(cloning), { most: 1000, unit: ' ms' });
  await db.close();
}

async function stream(
  cluster: LocalCluster,
  work: Work,
  { seconds, rate }: HistoryOptions,
): Promise<Record<'cpu' | 'commits' | 'rate', number>> {
  const before = cpuMilliseconds(cluster);
  const outcome = await pgbench(postgresUrl(cluster), work, seconds, '--rate', `${rate}`);
  return { ...outcome, cpu: (cpuMilliseconds(cluster) - before) / outcome.commits };
}

async function textOf(db: Database, sql: string): Promise<string> {
  return String((await db.query(sql, [], { textValues: true })).getChildAt(0)?.get(0));
}

/** Of one copy. */
async function historyBytes(db: Database): Promise<number> {
  return (await db.admin.describeCluster()).historyBytes;
}
