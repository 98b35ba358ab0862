// Statements that are deep or wide, but within the stated limits, must get through every later stage.

import { expect, test } from 'vitest';
import { shareCluster } from '../support/shared-cluster.ts';
import { runOnColonnade } from './results.ts';

let db;
shareCluster({}, async (shared) => {
  ({ db } = shared);
  await db.execute("CREATE TABLE t (a int) WITH (shard_key = 'a')");
  await db.execute('INSERT INTO t VALUES (1), (2)');
});

const repeat = (count, make, separator = ' ') => Array.from({ length: count }, (_, n) => make(n)).join(separator);
const nested = (count, before, inner, after) => before.repeat(count) + inner + after.repeat(count);

test.for([
  ['operators', `SELECT sum(a${' + a'.repeat(190)}) FROM t`, 3 * 191],
  ['calls', `SELECT sum(${nested(190, 'abs(', 'a', ')')}) FROM t`, 3],
  ['CASE', `SELECT sum(${nested(90, 'CASE WHEN a > 0 THEN ', 'a', ' END')}) FROM t`, 3],
  [
    'subqueries in FROM',
    `SELECT sum(a) FROM ${nested(90, '(SELECT a + 1 AS a FROM ', 't', ' ORDER BY 1 LIMIT 5) s')}`,
    183,
  ],
  ['scalar subqueries', `SELECT ${nested(45, '(SELECT max(a) + ', '0', ' FROM t)')}`, 90],
  [
    'correlated subqueries',
    `SELECT count(*) FROM t t0 WHERE ${repeat(30, (n) => `EXISTS (SELECT FROM t t${n + 1} WHERE t${n + 1}.a = t${n}.a AND`)} true${')'.repeat(30)}`,
    2,
  ],
  ['joins', `SELECT count(*) FROM t t0 ${repeat(100, (n) => `JOIN t t${n + 1} ON t${n + 1}.a = t${n}.a`)}`, 2],
  [
    'a chain of CTEs',
    `WITH c0 AS (TABLE t), ${repeat(140, (n) => `c${n + 1} AS (SELECT a + 1 AS a FROM c${n})`, ',')} SELECT sum(a) FROM c140`,
    283,
  ],
  [
    'CTEs that double',
    `WITH c0 AS (TABLE t), ${repeat(30, (n) => `c${n + 1} AS (TABLE c${n} UNION TABLE c${n})`, ',')} SELECT sum(a) FROM c30`,
    3,
  ],
  ['columns that double', `SELECT sum(a) FROM ${nested(60, '(SELECT a + a - a AS a FROM ', 't', ') s')}`, 3],
  ['unions', `SELECT count(*) FROM (${repeat(990, () => 'TABLE t', ' UNION ALL ')}) s`, 1980],
  [
    'grouping sets',
    `SELECT count(*) FROM (SELECT 1 FROM t GROUP BY CUBE (${repeat(8, (n) => `a + ${n}`, ',')})) s`,
    255 * 2 + 1,
  ],
  ['a long list', `SELECT count(*) FROM t WHERE a IN (${repeat(20_000, (n) => n + 2, ',')})`, 1],
  ['many alternatives', `SELECT count(*) FROM t WHERE ${repeat(2000, (n) => `a + 1 = ${n + 3}`, ' OR ')}`, 1],
])('%s', async ([, sql, expected]) => {
  expect(await runOnColonnade(db, sql)).toMatchObject({ rows: [[String(expected)]] });
});

test('a CTE that the kernel cannot plan within nested correlated subqueries is refused', async () => {
  const inner = `WITH c AS (TABLE t) SELECT (SELECT a FROM t WHERE a < 3 ORDER BY 1 DESC LIMIT 1)
    FROM c l LEFT JOIN c r ON l.a = r.a WHERE r.a = x.id ORDER BY 1 LIMIT 1`;
  const sql = `SELECT 1 FROM t p JOIN t q ON p.a = q.a AND EXISTS (
    SELECT FROM (WITH w AS (TABLE t) SELECT p.a AS id FROM w l JOIN w r ON l.a = r.a) x WHERE (${inner}) = x.id)`;
  expect(await runOnColonnade(db, sql)).toMatchObject({ code: '0A000', message: expect.stringContaining('CTE') });
});
