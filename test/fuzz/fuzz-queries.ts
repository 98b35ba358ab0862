import { stepsFor, stored } from '../corpus/placement.ts';
import { Choices, type Tape } from './choices.ts';
import { onServers } from './foreign.ts';
import { type RandomQuery, topQuery } from './generate/queries.ts';
import { type RandomTable, randomTables } from './generate/schema.ts';
import { topScope } from './generate/scope.ts';
import { namesakes, PLAIN_PATH, randomPath } from './generate/search-paths.ts';
import { cuts, minimize, shorter } from './shrink.ts';
import { type Check, inWorld, type Servers, type Verdict } from './world.ts';

export interface Options {
  count: number;
  seed: number;
  maxFailures: number;
  report(line: string): void;
}

export interface Tally {
  same: number;
  /** Of those that were the same. */
  withRows: number;
  /** By PostgreSQL's SQLSTATE. */
  skipped: Record<string, number>;
  /** Each is a script that shows one difference. */
  failures: string[];
}

interface Sample extends RandomQuery {
  tape: Tape;
}

const QUERIES_PER_WORLD = 100;

/**
 * Each seed gives one world: its tables and their queries. The run goes on to the next seed until it has `count`.
 * Each of `connections` runs one world at a time.
 */
export async function fuzzQueries(connections: Servers[], options: Options): Promise<Tally> {
  const tally: Tally = { same: 0, withRows: 0, skipped: {}, failures: [] };
  let next = options.seed;
  const work = async (servers: Servers) => {
    while (tally.same < options.count && tally.failures.length < options.maxFailures) {
      const seed = next++;
      const failure = await fuzzWorld(servers, seed, tally);
      if (failure) tally.failures.push(failure);
      options.report(failure ?? `seed ${seed}: ${tally.same} queries agree`);
    }
  };
  await Promise.all(connections.map(work));
  return tally;
}

async function fuzzWorld(servers: Servers, seed: number, tally: Tally): Promise<string | undefined> {
  const random = randomTables(new Choices(seed), seed % (servers.foreign ? 4 : 3) === 0);
  const tables = servers.foreign ? onServers(random, seed) : random;
  const failing = await inWorld(servers, tables, async (check) => {
    for (let number = 1; number <= QUERIES_PER_WORLD; number++) {
      const sample = generate(seed * 1000 + number, tables);
      const verdict = await check(sample);
      if (verdict.kind === 'different') return shrinkQuery(sample, verdict, tables, check);
      count(tally, verdict);
    }
    return undefined;
  });
  return failing && `-- seed ${seed}\n${await shrinkTables(servers, tables, ...failing)}`;
}

function count(tally: Tally, verdict: Verdict): void {
  if (verdict.kind === 'skipped') tally.skipped[verdict.reason] = (tally.skipped[verdict.reason] ?? 0) + 1;
  if (verdict.kind !== 'same') return;
  tally.same++;
  tally.withRows += Number(verdict.rows > 0);
}

function generate(source: number | Tape, tables: RandomTable[]): Sample {
  const choose = new Choices(source);
  return { ...topQuery(topScope(choose, tables)), path: randomPath(choose), tape: choose.tape };
}

type Difference = Extract<Verdict, { kind: 'different' }>;

async function shrinkQuery(
  start: Sample,
  first: Difference,
  tables: RandomTable[],
  check: Check,
): Promise<[Sample, Difference]> {
  const tried = new Set<string>();
  const textOf = ({ sql, path }: Sample) => (path === PLAIN_PATH ? sql : `${path} ${sql}`);
  function* candidates(current: Sample): Generator<Sample> {
    for (const tape of cuts(current.tape)) {
      const sample = generate(tape, tables);
      if (textOf(sample).length < textOf(current).length && tried.size < tried.add(textOf(sample)).size) yield sample;
    }
  }
  let last = first;
  const stillFails = async (sample: Sample) => {
    const verdict = await check(sample);
    if (verdict.kind !== 'different' || verdict.symptom !== first.symptom) return false;
    last = verdict;
    return true;
  };
  return [await minimize(start, candidates, stillFails, 200), last];
}

async function shrinkTables(servers: Servers, all: RandomTable[], query: Sample, first: Difference): Promise<string> {
  function* candidates(tables: RandomTable[]): Generator<RandomTable[]> {
    for (const [index, table] of tables.entries()) {
      for (const rows of shorter(table.rows)) yield tables.with(index, { ...table, rows });
    }
  }
  let last = first;
  const stillFails = async (tables: RandomTable[]) => {
    const verdict = await inWorld(servers, tables, (check) => check(query));
    if (verdict.kind !== 'different' || verdict.symptom !== first.symptom) return false;
    last = verdict;
    return true;
  };
  const used = all.filter((table) => query.sql.includes(`${table.name} `));
  const tables = await minimize(used, candidates, stillFails, 15);
  const steps = [
    ...tables.flatMap((table) => stepsFor(table, table.placement, "'…'")),
    ...namesakes(tables).flatMap((table) => stepsFor(table, stored())),
  ];
  const lines = steps.map(
    ({ on, sql }) => `${on === 'local' ? '' : `/* on ${on === 'remote' ? 'the other cluster' : on} */ `}${sql};`,
  );
  return [...lines, `SET search_path = ${query.path};`, `${query.sql};`, `-- ${last.description}`].join('\n');
}
