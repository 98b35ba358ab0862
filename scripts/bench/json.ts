import { LocalCluster } from '../local-cluster.ts';
import { difference } from './answers.ts';
import { answerOf, Contest, type ContestOptions } from './contest.ts';
import { storedBytes } from './disk.ts';
import { duration, megabytes, note, report } from './figures.ts';
import { printHeading, race, time } from './timing.ts';

/** Of row `n`, in SQL that means the same here and in DuckDB. */
const scattered = (factor: number, values: number): string => `(n * ${factor} % 2147483647 % ${values})`;

const FIELDS = {
  kind: `'kind ' || ${scattered(48271, 12)}`,
  visitor: scattered(69621, 1_000_000),
  country: `'country ' || ${scattered(16807, 40)}`,
  page: `'/products/' || ${scattered(39373, 5000)}`,
  millis: scattered(630360016, 2000),
};

const DOCUMENT = `'{"id": ' || n || ', "kind": "' || kind || '", "user": {"id": ' || visitor || ', "geo": {"country": "' || country
  || '"}}, "request": {"page": "' || page || '", "millis": ' || millis || '}, "tags": ["a", "b"]'
  || CASE WHEN n % 50 = 0 THEN ', "error": {"code": ' || n % 7 || '}}' ELSE '}' END`;

interface Source {
  readonly table: string;
  readonly country: string;
  readonly millis: string;
}

const PLAIN: Source = { table: 'plain', country: 'country', millis: 'millis' };
const EVENTS: Source = {
  table: 'events',
  country: "(doc -> 'user' -> 'geo' ->> 'country')",
  millis: "(doc -> 'request' ->> 'millis')::int",
};

const QUERIES: Readonly<Record<string, (source: Source) => string>> = {
  filter: ({ table, country, millis }) =>
    `SELECT count(*) FROM ${table} WHERE ${country} = 'country 7' AND ${millis} > 1500`,
  group: ({ table, country, millis }) =>
    `SELECT ${country}, count(*), sum(${millis}) FROM ${table} GROUP BY 1 ORDER BY 1`,
};

export async function benchJson(options: ContestOptions & { rows: number }): Promise<void> {
  const contest = await Contest.open(new LocalCluster(options.nodes), options);
  const { db, duckdb } = contest;
  const title = `${options.rows.toLocaleString('en')} events`;
  const fields = Object.entries(FIELDS).map(([name, sql]) => `${sql} AS ${name}`);
  const series = `generate_series(1::bigint, ${options.rows}) AS series (n)`;
  await db.execute('CREATE TABLE plain (n bigint, kind text, visitor int, country text, page text, millis int)');
  await db.execute('CREATE TABLE events (doc jsonb)');
  await db.execute(`INSERT INTO plain SELECT n, ${fields} FROM ${series}`);
  const plainBytes = await storedBytes(db);
  const loaded = await time(() => db.execute(`INSERT INTO events SELECT (${DOCUMENT})::jsonb FROM plain`));
  const bytes = (await storedBytes(db)) - plainBytes;
  const size = `${megabytes(bytes)} against ${megabytes(plainBytes)}; written in ${duration(loaded)}`;
  note(`${title} as jsonb on disk, against plain columns`, bytes / plainBytes, size);
  await duckdb.run(
    `CREATE TABLE events AS SELECT (${DOCUMENT})::json AS doc FROM (SELECT n, ${fields} FROM ${series}); CHECKPOINT`,
  );

  printHeading('DuckDB');
  for (const [name, query] of Object.entries(QUERIES)) {
    const [paths, columns] = [query(EVENTS), query(PLAIN)];
    const fault = difference(await answerOf(db, paths), await answerOf(db, columns));
    if (fault) throw new Error(`the ${name} gives another answer on plain columns: ${fault}`);
    const beside = await contest.compare(name, paths);
    if (!beside) continue;
    const against = (peer: string, [ours, theirs]: [number, number], most: number): void =>
      report(
        `${title}, a ${name} on jsonb paths, against ${peer}`,
        ours / theirs,
        { most },
        `${duration(ours)} against ${duration(theirs)}`,
      );
    against(
      'plain columns',
      await race(
        options.runs,
        () => db.query(paths),
        () => db.query(columns),
      ),
      3,
    );
    against('DuckDB', beside, 1);
  }
  await contest.close();
}
