// A set of queries, run beside DuckDB: with no cached plan, with one, and from several clients at once.
import type { Answer } from './answers.ts';
import { type Bar, ratioChart } from './chart.ts';
import type { Contest, ContestOptions } from './contest.ts';
import { duration, note, recordChart, report, sum } from './figures.ts';
import { median, printHeading, printTimes, time } from './timing.ts';
import type { NamedQuery } from './tpch-data.ts';

export interface SuiteOptions extends ContestOptions {
  readonly clients: number;
}

export interface SuiteQuery extends NamedQuery {
  /** What to check the answer against, given DuckDB's and ours. By default, DuckDB's. */
  readonly expect?: ((theirs: Answer, ours: Answer) => Answer) | undefined;
}

export interface Suite {
  readonly name: string;
  readonly chart: string;
  readonly queries: readonly SuiteQuery[];
  /** The targets for the geometric mean and for the worst query, with no cached plan. */
  readonly most: { readonly mean: number; readonly worst: number };
}

let lastText = 0;

/** Plans are kept by a statement's text, so one with a new comment has none. */
const unseen = (sql: string): string => `/* ${++lastText} */ ${sql}`;

export async function runSuite(contest: Contest, suite: Suite, { runs, clients }: SuiteOptions): Promise<void> {
  const { name, queries, most } = suite;
  let wrong = 0;
  for (const query of queries) if (!(await contest.check(query.name, query.sql, query.expect))) wrong++;
  if (wrong > 0) throw new Error(`${wrong} of ${queries.length} answers are wrong`);
  console.log(`All ${queries.length} answers are right.`);

  const measured = await medians(queries, runs, ({ sql }) => {
    let text = sql;
    const first = (): Promise<unknown> => {
      text = unseen(sql);
      return contest.db.query(text);
    };
    return [first, () => contest.duckdb.run(sql), () => contest.db.query(text)];
  });
  const bars = queries.map(
    ({ name }, at): Bar => ({ name, times: [measured[at]?.[0] ?? NaN, measured[at]?.[1] ?? NaN] }),
  );
  printHeading('DuckDB');
  for (const bar of bars) printTimes(bar.name, bar.times);
  console.log();

  const [ours, theirs, cached] = [meanOf(measured, 0), meanOf(measured, 1), meanOf(measured, 2)];
  const against = (a: number, b: number): string => `${duration(a)} against ${duration(b)}`;
  const ratioOf = ({ times }: Bar): number => times[0] / times[1];
  const worst = bars.reduce((a, b) => (ratioOf(b) > ratioOf(a) ? b : a));
  report(
    `${name}, no cached plan, geometric mean against DuckDB`,
    ours / theirs,
    { most: most.mean },
    against(ours, theirs),
  );
  report(`${name}, no cached plan, the worst query`, ratioOf(worst), { most: most.worst }, `query ${worst.name}`);
  note(`${name}, cached plans, geometric mean against DuckDB`, cached / theirs, against(cached, theirs));
  const [busy, peerBusy] = await contest.together(
    clients,
    queries.map(({ sql }) => unseen(sql)),
  );
  const rate = (milliseconds: number): string => ((1000 * queries.length) / milliseconds).toFixed(1);
  note(
    `${name}, ${clients} clients, time against DuckDB`,
    busy / peerBusy,
    `${rate(busy)} queries a second against ${rate(peerBusy)}`,
  );
  const title = `${name}: each query's time as a multiple of DuckDB's`;
  recordChart(suite.chart, title, ratioChart(title, bars));
}

/** For each query, the median time of each of its contestants. A run goes through all the queries, as a user's would. */
async function medians(
  queries: readonly NamedQuery[],
  runs: number,
  contestantsOf: (query: NamedQuery) => (() => Promise<unknown>)[],
): Promise<number[][]> {
  const all = queries.map((query) => contestantsOf(query).map((work) => ({ work, times: [] as number[] })));
  for (let run = 0; run < runs; run++) for (const { work, times } of all.flat()) times.push(await time(work));
  return all.map((contestants) => contestants.map(({ times }) => median(times)));
}

function meanOf(times: readonly (readonly number[])[], side: number): number {
  return Math.exp(sum(times.map((sides) => Math.log(sides[side] ?? NaN))) / times.length);
}
