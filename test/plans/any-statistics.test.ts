// The corpus's tables are small, so on a real cluster they are mostly broadcast or gathered. Here the planner is told
// that they are large, and its shuffles, early aggregates and join orders must still give PostgreSQL's rows.
import { loadParser } from '@colonnade/sql';
import { beforeAll, expect, test } from 'vitest';
import { LAYOUTS } from '../corpus/layouts.ts';
import { stored } from '../corpus/placement.ts';
import { difference } from '../corpus/results.ts';
import { SCRIPTS } from '../corpus/script.ts';
import { TABLES } from '../corpus/tables.ts';
import { useKernel } from '../support/arrow-batches.ts';
import { simulate } from './simulation.ts';
import { randomStatistics } from './statistics.ts';

const open = useKernel();
beforeAll(loadParser);

const readsTable = ({ sql }) => TABLES.some(({ name }) => sql.includes(` ${name}`));
const CASES = SCRIPTS.filter(({ cases }) => cases.every(({ expected }) => expected.kind !== 'done'))
  .flatMap((script) => script.cases)
  .filter((item) => item.expected.kind === 'rows' && readsTable(item));

test.for(LAYOUTS.filter((layout) => layout.cluster === 'three'))('the corpus, $name', async (layout) => {
  const tables = TABLES.map((table) => ({ ...table, placement: layout.tables[table.name] ?? stored() }));
  const cluster = await simulate(open.kernel, tables, randomStatistics(LAYOUTS.indexOf(layout)));
  for (const { sql, parameters, expected, ordered } of CASES) {
    expect
      .soft(difference(expected, await cluster.query(sql, parameters), { ordered, exactText: true }), sql)
      .toBeUndefined();
  }
});
