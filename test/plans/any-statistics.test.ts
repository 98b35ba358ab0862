// The corpus's tables are small, so on a real cluster they are mostly broadcast or gathered. Here the planner is told
// that they are large, and its shuffles, early aggregates and join orders must still give PostgreSQL's rows.
import { loadParser } from '@colonnade/sql';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LAYOUTS } from '../corpus/layouts.ts';
import { stepsFor, stored } from '../corpus/placement.ts';
import { difference, runOnPostgres } from '../corpus/results.ts';
import { SCRIPTS } from '../corpus/script.ts';
import { TABLES } from '../corpus/tables.ts';
import { Choices } from '../fuzz/choices.ts';
import { topQuery } from '../fuzz/generate/queries.ts';
import { randomTables } from '../fuzz/generate/schema.ts';
import { topScope } from '../fuzz/generate/scope.ts';
import { cuts, minimize } from '../fuzz/shrink.ts';
import { useKernel } from '../support/arrow-batches.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { simulate } from './simulation.ts';
import { randomStatistics } from './statistics.ts';

const open = useKernel();
beforeAll(loadParser);

const CASES = SCRIPTS.filter(({ name }) => /^(traps-(?!values)|moved-work)/.test(name)).flatMap(({ cases }) => cases);

/** These are being rebalanced. */
const everyOther = (tables) => tables.filter((_, at) => at % 2 === 1).map(({ name }) => name);

test.for(LAYOUTS.filter((layout) => layout.cluster === 'three'))('the corpus, $name', async (layout) => {
  const tables = TABLES.map((table) => ({ ...table, placement: layout.tables[table.name] ?? stored() }));
  const cluster = await simulate(open.kernel, tables, randomStatistics(LAYOUTS.indexOf(layout)), everyOther(tables));
  for (const { sql, parameters, expected, ordered } of CASES) {
    const actual = await cluster.query(sql, parameters);
    expect.soft(difference(expected, actual, { ordered, exactText: true }), sql).toBeUndefined();
  }
});

/** For a longer run: COLONNADE_PLAN_FUZZ='{"seed": 100, "worlds": 50}'. */
const { seed, worlds } = { seed: 1, worlds: 4, ...JSON.parse(process.env.COLONNADE_PLAN_FUZZ ?? '{}') };
const QUERIES_PER_WORLD = 75;

describe.skipIf(!postgresInstalled)('random queries', () => {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
    await postgres.client.query("SET statement_timeout = '1s'; SET jit = off");
  });
  afterAll(() => postgres?.stop());

  test.for(Array.from({ length: worlds }, (_, index) => seed + index))('seed %i', async (world) => {
    const tables = randomTables(new Choices(world));
    const steps = tables.flatMap((table) => stepsFor(table, stored()).map((step) => step.sql));
    await postgres.client.query(
      [`CREATE SCHEMA w${world}`, `SET search_path = w${world}`, ...steps, 'ANALYZE t0, t1, t2, t3'].join(';'),
    );
    const cluster = await simulate(open.kernel, tables, randomStatistics(world), everyOther(tables));
    const generate = (source) => {
      const choose = new Choices(source);
      return { ...topQuery(topScope(choose, tables)), tape: choose.tape };
    };
    const check = async ({ sql, ordered }) => {
      const expected = await runOnPostgres(postgres.client, sql);
      const comparable = expected.kind === 'rows' && expected.rows.length < 5000;
      const actual = comparable && (await cluster.query(sql));
      // What is refused is refused under any plan.
      return actual && actual.code !== '0A000'
        ? difference(expected, actual, { ordered, exactText: false })
        : undefined;
    };
    function* simpler(query) {
      for (const tape of cuts(query.tape)) {
        const candidate = generate(tape);
        if (candidate.sql.length < query.sql.length) yield candidate;
      }
    }
    for (let number = 0; number < QUERIES_PER_WORLD; number++) {
      const query = generate(world * 1000 + number);
      if (!(await check(query))) continue;
      const smallest = await minimize(query, simpler, async (candidate) => Boolean(await check(candidate)), 400);
      expect(await check(smallest), smallest.sql).toBeUndefined();
    }
  });
});
