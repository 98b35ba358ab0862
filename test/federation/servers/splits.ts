import { beforeAll, expect, test } from 'vitest';
import { lines, script } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

export function splitTests(sources: Sources) {
  const rows = (sql: string) => lines(sources.db, sql);
  const joined = (table: string) => `SELECT count(*), sum(length(name)) FROM ${table} JOIN tags ON id % 3 = tag`;
  const define = (login?: string) => sources.pets('pg', sources.postgres.port, "split_size '100000'", login);
  let expected: string[];

  beforeAll(async () => {
    const tags = 'CREATE TABLE tags AS SELECT generate_series(1, 150000) AS tag';
    await Promise.all([sources.db.execute(tags), sources.pg.query(`${tags}; ANALYZE pets`)]);
    expected = [Object.values((await sources.pg.query(joined('pets'))).rows[0]).join('|')];
  });

  test('is read by the nodes, in ranges of pages under one snapshot', async () => {
    const table = await define();
    expect(await rows(joined(table))).toEqual(expected);
    expect(await sources.traffic(joined(table))).toEqual([]);
    expect(sources.postgres.log()).toMatch(/SET TRANSACTION SNAPSHOT.*ctid >= /s);
    await script(sources.db, `CREATE TABLE in_splits AS TABLE ${table}`);
    expect(await rows('SELECT count(DISTINCT id), count(*) FROM in_splits')).toEqual(['200000|200000']);
  });

  test('is left to its server where that has work to do, or the rows only pass through', async () => {
    const table = await define();
    for (const query of [`SELECT count(*) FROM ${table}`, `${joined(table)} WHERE id < 5`, `TABLE ${table}`])
      expect((await rows(`EXPLAIN ${query}`)).join()).toContain(`on server ${table}`);
  });

  test('is read by the coordinator if the nodes cannot connect', async () => {
    await sources.pg.query('CREATE ROLE lone LOGIN CONNECTION LIMIT 1; GRANT SELECT ON pets TO lone');
    expect(await rows(joined(await define("user 'lone'")))).toEqual(expected);
  });
}
