// The five servers of docs/how-to/reporting-server.md, beside the same five on PostgreSQL.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { connect } from '@colonnade/client';
import type pg from 'pg';
import { duration, report } from './figures.ts';
import { buildReporting, colonnadeServer, postgresServer, type Reporting, YEARS } from './reporting-servers.ts';
import { startBareServer } from './round-trip.ts';
import { median, race, time } from './timing.ts';

const POINT_CALLS = 1000;
const LAG_SAMPLES = 100;

const BY_MONTH = "SELECT date_trunc('month', seen_at), count(*) FROM all_views GROUP BY 1 ORDER BY 1";
const EXTREMES = 'SELECT min(seen_at), max(seen_at) FROM all_views';

export async function benchReporting({ rows, runs }: { rows: number; runs: number }): Promise<void> {
  // Each of the ten servers is stopped at the exit.
  process.setMaxListeners(20).on('SIGINT', () => process.exit(130));
  const ours = await buildReporting(colonnadeServer, 'main');
  const theirs = await buildReporting(postgresServer, 'postgres');
  const [our, their] = [await load(ours, rows), await load(theirs, rows)];
  const inserts = `the insert took ${beside([our.insert, their.insert])}`;
  const arrival = `${beside([our.replicate, their.replicate])}; ${inserts}`;
  report(
    `reporting: ${rows.toLocaleString('en')} rows replicate`,
    our.replicate / their.replicate,
    { most: 1 },
    arrival,
  );
  for (const archive of theirs.archives) await archive.query('VACUUM ANALYZE');
  const contest = async (sql: string, times: number): Promise<[number, number]> => {
    const [ask, askTheirs] = [() => rowsOf(ours.front, sql), () => rowsOf(theirs.front, sql)];
    if (!isDeepStrictEqual(await ask(), await askTheirs())) throw new Error(`PostgreSQL has another answer to ${sql}`);
    for (let round = 0; round < 5 * times; round++) await ask();
    return race(times, ask, askTheirs);
  };
  const [months, extremes] = [await contest(BY_MONTH, runs), await contest(EXTREMES, 20 * runs)];
  report('reporting: count by month, times faster', months[1] / months[0], { least: 20 }, beside(months));
  report('reporting: min and max', extremes[0] / extremes[1], { most: 2 }, beside(extremes));
  const [ourLags, theirLags] = [await lags(ours), await lags(theirs)];
  const medians = `medians: ${beside([median(ourLags), median(theirLags)])}`;
  report('reporting: lag, 99th percentile', ourLags.at(-2) ?? Number.NaN, { most: 200, unit: ' ms' }, medians);
  await benchPoint(ours, theirs);
  await Promise.all([ours.stop(), theirs.stop()]);
}

/** The rows are scattered over the three years, as random ones would be, but are the same for both. */
async function load({ intake, archives }: Reporting, rows: number): Promise<{ insert: number; replicate: number }> {
  const insert = await time(() =>
    intake.query(`INSERT INTO views SELECT n, md5(n::text),
      TIMESTAMP '${YEARS[0]}-01-01' + (n * 2654435761 % 94608000) * INTERVAL '1 second' + n % 1000 * INTERVAL '1 millisecond'
      FROM generate_series(1, ${rows}) n`),
  );
  // A transaction arrives whole, and a lookup by the index does not slow its arrival.
  const arrivals = (): Promise<unknown> =>
    Promise.all(
      archives.map((archive, at) => untilFound(archive, `SELECT 1 FROM views_${YEARS[at]} WHERE id <= 30`, 20)),
    );
  return { insert, replicate: await time(arrivals) };
}

/** From the start of a single-row insert until its archive shows it, with a pause between two. Sorted. */
async function lags({ intake, archives: [archive] }: Reporting): Promise<number[]> {
  const samples: number[] = [];
  for (let id = -1; id >= -LAG_SAMPLES; id--) {
    const arrival = async (): Promise<void> => {
      await intake.query(`INSERT INTO views VALUES (${id}, 'late', '${YEARS[0]}-06-01')`);
      await untilFound(archive as pg.Client, `SELECT 1 FROM views_${YEARS[0]} WHERE id = ${id}`, 3);
    };
    samples.push(await time(arrival));
    await sleep(10 + (-id % 20));
  }
  return samples.sort((a, b) => a - b);
}

async function benchPoint(ours: Reporting, theirs: Reporting): Promise<void> {
  const known = await rowsOf(
    theirs.archives[0] as pg.Client,
    `SELECT id, seen_at FROM views_${YEARS[0]} WHERE id > 0 LIMIT 100`,
  );
  const [db, bare] = await Promise.all([connect(ours.url), startBareServer()]);
  let turn = 0;
  const point = (idOf: (sql: string) => Promise<unknown>) => async (): Promise<void> => {
    const [id, moment] = known[turn++ % known.length] as string[];
    const found = await idOf(`SELECT * FROM all_views WHERE seen_at = '${moment}'`);
    if (String(found) !== id) throw new Error(`the point query gave row ${found}, not ${id}`);
  };
  const overWire = ({ front }: Reporting): (() => Promise<void>) =>
    point(async (sql) => (await rowsOf(front, sql))[0]?.[0]);
  const overSdk = point(async (sql) => (await db.query(sql)).getChildAt(0)?.get(0));
  // The first round lets the code of all sides be compiled.
  await race(POINT_CALLS, overSdk, bare.call);
  const [lookup, call] = await race(POINT_CALLS, overSdk, bare.call);
  const wire = await race(POINT_CALLS / 5, overWire(ours), overWire(theirs));
  const from = `${duration(lookup)} against a bare gRPC call's ${duration(call)}; through node-postgres, ${beside(wire)}`;
  report('reporting: point query', lookup / call, { most: 12 }, from);
  bare.close();
  await db.close();
}

async function untilFound(client: pg.Client, sql: string, pauseMs: number): Promise<void> {
  while ((await rowsOf(client, sql)).length === 0) await sleep(pauseMs);
}

async function rowsOf(client: pg.Client, text: string): Promise<string[][]> {
  return (await client.query({ text, rowMode: 'array' })).rows;
}

function beside([ours, theirs]: readonly [number, number]): string {
  return `${duration(ours)} against PostgreSQL's ${duration(theirs)}`;
}
