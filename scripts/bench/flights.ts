import { AIRPORTS, FLIGHTS, loadFlights, STAR_JOIN } from '../flights.ts';
import { LocalCluster } from '../local-cluster.ts';
import { Contest, type ContestOptions } from './contest.ts';
import { duration, report } from './figures.ts';
import { withPeakMemory } from './memory.ts';
import { benchRoundTrip } from './round-trip.ts';
import { printHeading, time } from './timing.ts';

const QUERIES = {
  'filter and count': 'SELECT count(*), avg(delay) FROM flights WHERE distance > 1000 AND delay > 15',
  'group by origin': 'SELECT origin, count(*), avg(delay) FROM flights GROUP BY origin ORDER BY origin',
  'group by day': 'SELECT CAST(date AS date) AS day, count(*), max(delay) FROM flights GROUP BY 1 ORDER BY 1',
  'top ten delays': 'SELECT * FROM flights ORDER BY delay DESC, date, origin, destination LIMIT 10',
  'star join': STAR_JOIN,
  'routes between states': `SELECT o.state, d.state, count(*), sum(f.distance)
    FROM flights f JOIN airports o ON o.iata = f.origin JOIN airports d ON d.iata = f.destination
    GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 20`,
};

export async function benchFlights(options: ContestOptions & { times: number }): Promise<void> {
  const cluster = new LocalCluster(options.nodes);
  await loadFlights(cluster);
  const contest = await Contest.open(cluster, options);
  await contest.giveDuckDb('flights', FLIGHTS);
  await contest.giveDuckDb('airports', AIRPORTS);
  printHeading('DuckDB');
  await compareAll(contest, 3);
  await benchRoundTrip(contest.db);
  await withPeakMemory(cluster.nodes, () => streamAll(contest));
  const more = `INSERT INTO flights SELECT f.* FROM flights f, generate_series(2, ${options.times}) AS copies(n)`;
  await contest.db.execute(more);
  await contest.duckdb.run(`${more}; CHECKPOINT`);
  printHeading('DuckDB');
  await compareAll(contest, 3 * options.times);
  await contest.close();
}

async function compareAll(contest: Contest, millions: number): Promise<void> {
  for (const [name, sql] of Object.entries(QUERIES)) {
    const times = await contest.compare(name, sql);
    if (times)
      report(
        `${millions} million flights, ${name}, against DuckDB`,
        times[0] / times[1],
        { most: 1 },
        times.map(duration).join(' against '),
      );
  }
}

async function streamAll({ db, duckdb }: Contest): Promise<void> {
  const seen = { rows: 0n, delay: 0n, bytes: 0 };
  const milliseconds = await time(async () => {
    for await (const batch of db.stream('SELECT * FROM flights')) {
      seen.rows += BigInt(batch.numRows);
      seen.bytes += batch.data.byteLength;
      for (const delay of batch.getChild('delay')?.toArray() ?? []) seen.delay += delay;
    }
  });
  const [expected] = (await duckdb.runAndReadAll('SELECT count(*), sum(delay) FROM flights')).getRows();
  if (`${expected}` !== `${[seen.rows, seen.delay]}`) {
    throw new Error(`the stream had ${seen.rows} rows and ${seen.delay} minutes of delay, not ${expected}`);
  }
  const megabytes = Math.round(seen.bytes / 1e6);
  console.log(`\nStreaming all ${seen.rows} flights (${megabytes} MB) to the SDK took ${Math.round(milliseconds)} ms`);
}
