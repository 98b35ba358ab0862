import type { Database } from '@colonnade/client';
import { expect, test } from 'vitest';
import { shareCluster } from '../support/shared-cluster.ts';
import { lines, script } from '../support/sql.ts';

let db: Database;

shareCluster({ nodes: 2 }, async (shared) => {
  ({ db } = shared);
  await script(
    db,
    `CREATE TABLE sales WITH (shard_key = 'id') AS SELECT n AS id, n % 100 AS product FROM generate_series(1, 10000) n;
    CREATE TABLE products WITH (shard = all) AS SELECT n AS id, n % 5 AS kind FROM generate_series(1, 50) n`,
  );
});

async function operators(sql: string, options = 'ANALYZE, FORMAT JSON') {
  const { fragments } = JSON.parse((await lines(db, `EXPLAIN (${options}) ${sql}`))[0]!);
  const within = (one) => [one, ...one.inputs.flatMap(within)];
  return fragments.flatMap(({ plan }) => within(plan));
}

// 5,000 sales have an even id, and 2,500 of those have one of the 50 products. Each node has all 5 kinds.
const JOINED = `SELECT kind, count(DISTINCT s.id), sum(s.id / 3.0) FROM sales s JOIN products p ON p.id + 0 = s.product + 0
  WHERE s.id % 2 = 0 GROUP BY 1 ORDER BY 1 LIMIT 3`;

test.for([
  [JOINED, 'Scan', 'sales', 10_000],
  [JOINED, 'Filter', '', 5000],
  [JOINED, 'Scan', 'products', 100],
  [JOINED, 'Join', '', 2500],
  [JOINED, 'Partial aggregate', '', 10],
  [JOINED, 'Aggregate', '', 5],
  [JOINED, 'Sort', '', 3],
  [
    'SELECT id FROM sales WHERE product + 1 IN (1, 2, 3, 5, 7, 9, 11) UNION ALL SELECT id FROM sales',
    'Union all',
    '',
    10_700,
  ],
  ['SELECT 1 + rank() OVER (PARTITION BY id ORDER BY product) FROM sales WHERE id % 4 = 0', 'Window', '', 2500],
  ['SELECT sum(id) OVER (PARTITION BY id) FROM sales WHERE id % 4 = 0', 'Window', '', 2500],
  ['SELECT sum(n) FROM generate_series(1, 9) n', 'Aggregate', '', 1],
] as const)('%# an operator has the rows of all its nodes', async ([sql, name, detail, rows]) => {
  const found = (await operators(sql)).find((one) => one.operator === name && one.detail.startsWith(detail));
  expect(found).toMatchObject({ rows, milliseconds: expect.any(Number), estimatedRows: expect.any(Number) });
});

test('the text has the rows beside the estimate', async () => {
  expect((await lines(db, `EXPLAIN ANALYZE ${JOINED}`)).join('\n')).toMatch(
    /Scan sales .* \(estimated 10,000 rows; actual 10,000, [\d.]+ ms\)/,
  );
});

test('a plan that is not run has no figures', async () => {
  expect((await operators(JOINED, 'FORMAT JSON')).filter((one) => 'rows' in one || 'estimatedRows' in one)).toEqual([]);
});
