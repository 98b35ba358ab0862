import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { psql } from '../support/postgres-clients.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';

const COLUMNS = `a boolean, b smallint, c int, d bigint, e real, f float8, g numeric, h numeric(10,2), i text, j varchar(5),
  k char(3), l date, m time(2), n timestamp, o timestamptz, p interval, q uuid, r bytea, s json, t int[], u text[],
  v inet, w inet[], x jsonb, y jsonb[], z jsonpath`;
const ROWS = String.raw`(true, -2, 3, 4, 0.5, 'NaN', -12345.678901, 9.99, 'Zoë', 'abc', 'x', '1999-12-31', '04:05:06.78', 'infinity',
  '2024-02-29 10:00+02', '1 year -2 days 3 seconds', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\x00ff', '{"a": 1}', '{1,NULL}', '{}',
  '10.0.0.1/8', '{::1,NULL}', '{"b": [1.50, "é\t"], "a": null}', '{[],NULL}', '$.a ? (@ > 1)'),
  (${Array(26).fill('NULL')})`;

describe.skipIf(!postgresInstalled)('as in PostgreSQL', () => {
  let both: Both;
  const file = (name: string) => join(both.cluster.dir, name);

  async function expectSame(script: string) {
    const [ours, theirs] = await both.onBoth((url) => psql(url, script));
    expect(ours).toEqual(theirs);
    return theirs;
  }

  beforeAll(async () => {
    both = await startBoth();
  });
  afterAll(() => both?.stop());

  test('binary COPY writes the same bytes, and reads them', async () => {
    await expectSame(`CREATE TABLE kinds (${COLUMNS}); INSERT INTO kinds VALUES ${ROWS}`);
    for (const rows of ['SELECT 1 WHERE false', 'SELECT generate_series(1, 5000)', 'SELECT * FROM kinds ORDER BY a']) {
      for (const side of ['ours', 'theirs'] as const)
        await psql(both[side], `\\copy (${rows}) TO '${file(side)}' (FORMAT binary)`);
      expect(readFileSync(file('ours')).toString('hex')).toBe(readFileSync(file('theirs')).toString('hex'));
    }
    const { stdout } = await expectSame(`\\copy kinds FROM '${file('theirs')}' BINARY\nSELECT * FROM kinds ORDER BY a`);
    expect(stdout).toMatch(/^COPY 2\n/);
  });

  test('and so it does for networks, money, zoned times, ranges and NaN', async () => {
    await expectSame(`CREATE TABLE more (n int, a cidr, b macaddr, c money, d timetz(2), e int4range, f int8range, g numrange,
        h daterange, i tsrange, j tstzrange[], k numeric[]);
      INSERT INTO more VALUES (1, '10/8', '08002b010203', -1234.5, '04:05:06.78-03:30', '[-1,5]', '(,5000000000)', '(-1.5,NaN]',
        '[-infinity,2020-02-29]', '[1999-12-31,infinity)', '{"(2024-02-29 10:00+02,)",NULL}', '{NaN,Infinity,-Infinity}'),
        (2, '::/0', NULL, 0, '24:00+15', 'empty', '(,)', '[0,1e40)', 'empty', '[-infinity,)', '{empty}', '{}')`);
    for (const side of ['ours', 'theirs'] as const)
      await psql(both[side], `SET timezone = 'Asia/Tokyo';\n\\copy (TABLE more ORDER BY n) TO '${file(side)}' BINARY`);
    expect(readFileSync(file('ours')).toString('hex')).toBe(readFileSync(file('theirs')).toString('hex'));
    const { stdout } = await expectSame(
      `SET timezone = 'Asia/Tokyo';\n\\copy more FROM '${file('theirs')}' BINARY\nCOPY (TABLE more ORDER BY n) TO STDOUT`,
    );
    expect(stdout).toMatch(/^SET\nCOPY 2\n/);
  });

  test('binary COPY refuses what is not rows of the table, and loads nothing', async () => {
    const save = (rows: string, name: string) => `\\copy (${rows}) TO '${file(name)}' BINARY\n`;
    await psql(
      both.theirs,
      save("SELECT 1, 'ab'", 'good') +
        save("SELECT 1::bigint, 'ab'", 'wide') +
        save('SELECT 1', 'narrow') +
        save("SELECT 1, 'abc'", 'long'),
    );
    const good = readFileSync(file('good'));
    const made = { text: '1\tab\n', cut: good.subarray(0, -3), longer: Buffer.concat([good, good]), empty: '' };
    for (const [name, bytes] of Object.entries(made)) writeFileSync(file(name), bytes);
    const loads = ['wide', 'narrow', 'long', ...Object.keys(made)].map(
      (name) => `\\copy pair FROM '${file(name)}' BINARY\n`,
    );
    const { stdout } = await expectSame(
      `CREATE TABLE pair (n int, t varchar(2));\n${loads.join('')}SELECT count(*) FROM pair`,
    );
    expect(stdout).toBe('CREATE TABLE\n0\n');
  });

  test('a SCROLL cursor moves in every direction', async () => {
    await expectSame(`
      BEGIN; DECLARE s SCROLL CURSOR WITH HOLD FOR SELECT n FROM generate_series(1, 5) n;
      FETCH 2 s; FETCH PRIOR s; FETCH PRIOR s; FETCH LAST s; FETCH 0 s; FETCH NEXT s; FETCH BACKWARD 2 s; COMMIT;
      FETCH ABSOLUTE -2 s; FETCH RELATIVE -9 s; FETCH RELATIVE 3 s; MOVE BACKWARD ALL s;
      MOVE ALL s; FETCH BACKWARD ALL s; FETCH ABSOLUTE 9 s; MOVE -2 s; FETCH 1 s; MOVE ABSOLUTE 0 s; MOVE 0 s; FETCH FIRST s;
      DECLARE f NO SCROLL CURSOR WITH HOLD FOR SELECT n FROM generate_series(1, 5) n; FETCH ABSOLUTE 2 f; FETCH RELATIVE 2 f;
      DECLARE big SCROLL CURSOR WITH HOLD FOR SELECT n FROM generate_series(1, 400000) n ORDER BY n;
      FETCH LAST big; FETCH ABSOLUTE 300000 big; FETCH BACKWARD 2 big;`);
  });

  test('SET LOCAL ends with the transaction', async () => {
    const { stdout } = await expectSame(`
      BEGIN; SET LOCAL TIME ZONE 'Asia/Tokyo'; SHOW timezone; COMMIT; SHOW timezone;
      BEGIN; SET timezone = 'Europe/Oslo'; SET LOCAL timezone = 'Asia/Tokyo'; SET application_name = 'kept'; COMMIT;
      SHOW timezone; SHOW application_name;
      BEGIN; SET LOCAL timezone = 'Asia/Tokyo'; SAVEPOINT s; SET timezone = 'Africa/Cairo'; ROLLBACK TO s; SHOW timezone; COMMIT;
      SHOW timezone;
      BEGIN; SET LOCAL timezone = 'Asia/Tokyo'; SET timezone = 'Africa/Cairo'; COMMIT; SHOW timezone;
      BEGIN; SET LOCAL timezone = 'Asia/Tokyo'; ROLLBACK; SHOW timezone;`);
    expect(stdout).toContain('Asia/Tokyo\nCOMMIT\nUTC\n');
    const [ours, theirs] = await both.onBoth((url) => psql(url, "SET LOCAL timezone = 'Asia/Tokyo'; SHOW timezone"));
    expect(ours!.stdout).toBe(theirs!.stdout);
  });
});
