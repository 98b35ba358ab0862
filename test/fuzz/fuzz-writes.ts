import type { Result } from '../corpus/results.ts';
import { Choices } from './choices.ts';
import type { Options } from './fuzz-queries.ts';
import { topQuery } from './generate/queries.ts';
import type { Kind, RandomTable } from './generate/schema.ts';
import { topScope } from './generate/scope.ts';
import { createTable, laxSpell, randomWrite, repeatedWrite } from './generate/writes.ts';
import { type Event, History, TABLES } from './history.ts';
import { minimize, shorter } from './shrink.ts';
import type { Servers } from './world.ts';

export interface WriteTally {
  same: number;
  /** Of those, how many failed on both systems. */
  errors: number;
  restarts: number;
  failures: string[];
}

const WRITES_PER_HISTORY = 150;
const WRITES_PER_LAX_STEP = 10;
const WRITES_PER_MOMENT = 8;
/** It is answered from a live view, which reads only the column that no write alters. */
const TOTALS = 'SELECT u % 4 AS rest, count(*), sum(u), max(u) FROM t1 GROUP BY 1';

/**
 * Each seed gives one history. The run goes on to the next seed until it has `count` writes.
 * A restart would disturb any other history, so they run one by one.
 */
export async function fuzzWrites([servers]: Servers[], options: Options): Promise<WriteTally> {
  const tally: WriteTally = { same: 0, errors: 0, restarts: 0, failures: [] };
  for (let seed = options.seed; tally.same < options.count && tally.failures.length < options.maxFailures; seed++) {
    const history = await History.start(servers);
    await playRandomly(history, new Choices(seed), tally, seed);
    await history.close();
    if (history.difference) tally.failures.push(`-- seed ${seed}\n${await shrink(servers, history)}`);
    options.report(history.difference ? tally.failures.at(-1)! : `seed ${seed}: ${tally.same} writes agree`);
  }
  return tally;
}

async function playRandomly(history: History, choose: Choices, tally: WriteTally, seed: number): Promise<void> {
  const [restarts, notesEach] = [seed % 4 === 1, seed % 2 === 0];
  for (const name of TABLES) await history.play(createTable(name, choose));
  const view = (options: string) => `CREATE MATERIALIZED VIEW totals ${options} AS ${TOTALS}`;
  await history.play({ sql: view("WITH (refresh = 'always')"), postgres: view('') });
  /** 0 is no transaction, 1 a transaction, and each more a savepoint. */
  let depth = 0;
  const control = async (sql: string, after: number) => {
    await history.play({ sql });
    depth = after;
  };
  const undo = () => (depth > 1 && choose.chance(0.7) ? control('ROLLBACK TO s', depth) : control('ROLLBACK', 0));
  const lax = choose.chance(0.5) ? laxSpell('t1', choose) : [];
  let repeats: string[] = [];
  for (let number = 1; number <= WRITES_PER_HISTORY; number++) {
    const tables = await compareTables(history);
    await history.compare({ sql: TOTALS });
    if (history.difference) return;
    if (depth === 0 && (notesEach || number % WRITES_PER_MOMENT === 0)) await history.play('moment');
    if (depth === 0 && number % 3 === 0) await history.play({ sql: 'REFRESH MATERIALIZED VIEW totals' });
    if (choose.chance(0.1)) await history.compare(readOf(tables, choose, depth));
    if (repeats.length === 0 && choose.chance(0.05)) repeats = repeatedWrite(choose, tables);
    const step = (number % WRITES_PER_LAX_STEP === 0 ? lax.shift() : undefined) ?? repeats.shift();
    const write = step ? { sql: step } : randomWrite(choose, tables);
    // PostgreSQL alters no table while a check of its rows is pending, even one that would pass.
    if (depth > 0 && /^(ALTER|CREATE|TRUNCATE)/.test(write.sql))
      await history.play({ sql: 'SET CONSTRAINTS ALL IMMEDIATE' });
    const outcome = await history.play(write);
    if (history.difference) return;
    tally.same++;
    tally.errors += Number(outcome?.kind === 'error');
    const begin = `BEGIN ISOLATION LEVEL ${choose.of(['READ COMMITTED', 'REPEATABLE READ'])}`;
    // PostgreSQL lets a transaction update an orphan only once, so there is none while there may be orphans.
    if (depth === 0) await choose.maybe(lax.length > 0 ? 0 : 0.12, () => control(begin, 1));
    else if (outcome?.kind === 'error') await undo();
    else {
      await choose.either(
        'control',
        [10, async () => {}],
        [3, () => control('COMMIT', 0)],
        [2, () => control('SAVEPOINT s', depth + 1)],
        [depth > 1 ? 1 : 0, () => control('RELEASE s', depth - 1)],
        [2, () => control('SET CONSTRAINTS ALL DEFERRED', depth)],
        [1.5, undo],
      );
    }
    if (restarts && number === WRITES_PER_HISTORY / 2) {
      await control('COMMIT', 0);
      await history.play('compaction');
      await history.play('rebalance');
      await history.play('restart');
      repeats = [];
      tally.restarts++;
    }
  }
  await compareTables(history);
  await control('COMMIT', 0);
  await history.play('past');
}

/** Any query might fail, which would end a transaction, so within one it is a look-up. */
function readOf(tables: RandomTable[], choose: Choices, depth: number): { sql: string } {
  if (depth === 0) return topQuery({ ...topScope(choose, tables), depth: 0 });
  return {
    sql: `SELECT * FROM ${choose.of(TABLES)} WHERE ${choose.of(['id', 'u', 'k', 'j'])} = ${choose.between(0, 12)}`,
  };
}

/** Also gives the columns that the tables have by now. */
async function compareTables(history: History): Promise<RandomTable[]> {
  const tables = [];
  for (const name of TABLES) tables.push({ name, fields: fieldsOf(await history.compare({ sql: `TABLE ${name}` })) });
  return tables;
}

function fieldsOf(result: Result): RandomTable['fields'] {
  const kinds: [RegExp, Kind][] = [
    [/mood/, 'enum'],
    [/pair/, 'composite'],
    [/citext/, 'citext'],
    [/inet|cidr/, 'inet'],
    [/macaddr/, 'macaddr'],
    [/money/, 'money'],
    [/timetz/, 'timetz'],
    [/int4range/, 'int4range'],
    [/numrange/, 'numrange'],
    [/int/, 'int'],
    [/numeric/, 'decimal'],
    [/double|real/, 'float'],
    [/text|char/, 'text'],
    [/bool/, 'bool'],
    [/jsonb/, 'jsonb'],
    [/date/, 'date'],
    [/timestamp/, 'timestamp'],
  ];
  const columns = result.kind === 'rows' ? result.columns : [];
  return columns.map(({ name, type }) => ({ name, kind: kinds.find(([pattern]) => pattern.test(type))![1] }));
}

async function shrink(servers: Servers, failed: History): Promise<string> {
  let { difference } = failed;
  const statement = difference!.split(': ')[0];
  const stillFails = async (events: Event[]) => {
    const history = await History.start(servers);
    for (const event of events) if (!history.difference) await history.play(event);
    await history.compare({ sql: statement });
    await history.close();
    if (!history.difference?.startsWith(`${statement}: `)) return false;
    ({ difference } = history);
    return true;
  };
  const [creates, rest] = [failed.events.slice(0, TABLES.length), failed.events.slice(TABLES.length)];
  const before = rest.at(-1)?.sql === statement ? rest.slice(0, -1) : rest;
  const events = await minimize(before, shorter, (kept) => stillFails([...creates, ...kept]), 60);
  const lines = [...creates, ...events].map((event) => (typeof event === 'string' ? `-- ${event}` : `${event.sql};`));
  return [...lines, `-- ${difference}`].join('\n');
}
