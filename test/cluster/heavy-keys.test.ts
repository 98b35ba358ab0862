import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { lines, script } from '../support/sql.ts';

const ROWS = 60_000;
// In each of `half`, `word` and `lacking`, every other row has one key. Some keys are in only one of the tables.
const tables = (options: string) => `
  CREATE TABLE facts (id int, half int, word text, lacking int, v int) ${options};
  INSERT INTO facts SELECT n, k, 'w' || k, nullif(k, 7), n % 100
    FROM (SELECT n, CASE WHEN n % 2 = 0 THEN 7 ELSE n END AS k FROM generate_series(1, ${ROWS}) n) keyed;
  CREATE TABLE things (id bigint, other int, word text, v int) ${options};
  INSERT INTO things SELECT n + 3, nullif(n + 3, 9), 'w' || n + 3, n % 90 FROM generate_series(1, ${ROWS}) n;
  INSERT INTO things VALUES (7, 7, 'w7', 98), (7, 7, 'w7', 97), (7, 7, 'w7', 97)`;

let cluster: Cluster;
let db: Database;
let postgres: Awaited<ReturnType<typeof startPostgres>>;

describe.skipIf(!postgresInstalled)('a join in which one key has half the rows', () => {
  beforeAll(async () => {
    [cluster, postgres] = await Promise.all([startCluster({ nodes: 4 }), startPostgres()]);
    db = await connect(cluster.url);
    await Promise.all([script(db, tables("WITH (shard_key = 'id')")), postgres.client.query(`${tables('')}; ANALYZE`)]);
  });
  afterAll(async () => {
    await db?.close();
    await Promise.all([cluster?.stop(), postgres?.stop()]);
  });

  async function expectAsPostgres(rows: string) {
    const sql = `SELECT count(*), count(a), sum(a), count(b), sum(b) FROM (${rows}) AS joined (a, b)`;
    const expected = await postgres.client.query({ text: sql, rowMode: 'array' });
    expect(await lines(db, sql)).toEqual([expected.rows[0]!.join('|')]);
  }

  test.each([
    'SELECT f.id, t.v FROM facts f JOIN things t ON f.half = t.id',
    'SELECT f.id, t.v FROM facts f JOIN things t ON f.word = t.word',
    'SELECT f.id, t.v FROM facts f LEFT JOIN things t ON f.half = t.other',
    'SELECT f.id, t.v FROM facts f LEFT JOIN things t ON f.lacking = t.other',
    'SELECT f.id, t.v FROM things t LEFT JOIN facts f ON f.half = t.id AND f.v > t.v',
    'SELECT f.id, t.v FROM facts f FULL JOIN things t ON f.half = t.other AND f.v > t.v',
    'SELECT id, v FROM facts f WHERE EXISTS (SELECT FROM things t WHERE f.half = t.other AND f.v <> t.v)',
    'SELECT id, v FROM facts f WHERE NOT EXISTS (SELECT FROM things t WHERE f.half = t.other AND f.v = t.v + 1)',
  ])('leaves no node more than 1.5 times the mean: %s', async (sql) => {
    await expectAsPostgres(sql);
    const [plan] = await lines(db, `EXPLAIN (ANALYZE, FORMAT JSON) ${sql}`);
    const { fragments } = JSON.parse(plan!);
    const rows: number[] = fragments.at(-2).tasks.map((task) => task.rows);
    expect(rows).toHaveLength(4);
    expect(Math.max(...rows)).toBeLessThanOrEqual((1.5 * rows.reduce((sum, count) => sum + count)) / rows.length);
  });

  test.each(['EXISTS', 'NOT EXISTS'])('gives a row once for %s, on whichever nodes its matches are', async (word) => {
    const sql = `SELECT id, v FROM things t WHERE ${word} (SELECT FROM facts f WHERE f.half = t.id AND f.v > t.v AND f.id > t.v)`;
    expect((await lines(db, `EXPLAIN ${sql}`)).join()).toContain('may have its match on any node');
    await expectAsPostgres(sql);
  });
});
