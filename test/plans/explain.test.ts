import { explainJson, explainText } from '@colonnade/planner';
import { loadParser } from '@colonnade/sql';
import { beforeAll, expect, test } from 'vitest';
import { shop } from './shop.ts';

beforeAll(loadParser);

const task = (fragment, site, rows, rest = {}) => ({
  ...{ fragment, site, rows, bytes: rows * 8, rowsMoved: rows, bytesMoved: rows * 8 },
  ...{ milliseconds: 2, batchesRead: 0, batchesPruned: 0, ...rest },
});
const measurements = {
  milliseconds: 7.25,
  tasks: [
    task(1, 'node1', 1200, { batchesRead: 3, batchesPruned: 9, milliseconds: 5 }),
    task(1, 'node2', 1),
    task(2, 'coordinator', 200, { rowsMoved: 0, bytesMoved: 0 }),
  ],
};
const plan = () => shop().plan('SELECT store, max(qty) FROM sales WHERE qty > 1 GROUP BY store');

test('measurements are shown for each site, each exchange and the whole', () => {
  const lines = explainText(plan(), { verbose: false, measurements }).map((line) => line.trim());
  expect(lines.filter((line) => line.includes(' ms'))).toEqual([
    'On node1: 1,200 rows, 9.6 kB, 5.0 ms; 9 of 12 batches pruned',
    'On node2: 1 row, 8 B, 2.0 ms',
    '=> Gather to coordinator: partial aggregates are merged (1,201 rows moved, 9.6 kB, 5.0 ms)',
    'On coordinator: 200 rows, 1.6 kB, 2.0 ms',
    'Total: 1,201 rows moved, 9.6 kB, 7.3 ms',
  ]);
});

test('the JSON form has the rows moved only once they are measured', () => {
  expect(explainJson(plan(), { verbose: false, measurements })).toMatchObject({
    rowsMoved: 1201,
    fragments: [{ sites: ['node1', 'node2'], exchange: { kind: 'Gather', rowsMoved: 1201 } }, {}],
  });
  expect(explainJson(plan(), { verbose: false })).not.toHaveProperty('rowsMoved');
});

test('VERBOSE adds the SQL that each node runs', () => {
  const sql = (verbose) => explainText(plan(), { verbose }).filter((line) => line.startsWith('  SQL: SELECT'));
  expect([sql(false).length, sql(true).length]).toEqual([0, 2]);
});
