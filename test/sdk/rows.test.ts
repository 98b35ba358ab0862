import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Database, isError } from '@colonnade/client';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Cluster } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { shareCluster } from '../support/shared-cluster.ts';

let cluster: Cluster;
let db: Database;

shareCluster({ nodes: 1 }, (shared) => {
  ({ cluster, db } = shared);
});

const VALUES: Record<string, unknown[]> = {
  boolean: [true, false],
  smallint: [-32768, 32767],
  integer: [-(2 ** 31), 0],
  bigint: [-(2n ** 63n), 2n ** 53n + 1n],
  real: [1.1, Number.NEGATIVE_INFINITY],
  'double precision': [0.1 + 0.2, Number.NaN, 5e-324],
  'numeric(38,10)': ['9999999999999999999999999999.9999999999', '-0.0000000001', '1.5000000000'],
  numeric: ['1234567890123456789012345678.901234', '-0.5', 'NaN', '-Infinity'],
  text: ['', 'NULL', '\ufeff"é", \\ {😀}\n'],
  'char(3)': ['é  '],
  json: ['{"n":  9007199254740993}'],
  bytea: [Buffer.from([0, 92, 255]), Buffer.alloc(0)],
  uuid: ['00000000-0000-0000-0000-0000000000ff'],
  inet: ['10.0.0.1', '2001:db8::1/64'],
  money: ['-$1,234.56'],
  timetz: ['23:59:59.999999-03:30'],
  tstzrange: ['["2024-02-29 12:00:00+00",)', 'empty'],
  date: ['2024-02-29', '0001-12-31 BC', 'infinity'],
  time: ['23:59:59.999999'],
  timestamp: ['9999-12-31 23:59:59.999999', '-infinity'],
  timestamptz: ['2024-02-29 12:00:00.000001+00'],
  interval: ['1 year 2 mons -3 days +00:00:00.000001'],
};

test.for(Object.entries(VALUES))('rows gives back each %s exactly, alone and in an array', async ([type, some]) => {
  const values = [...some, null];
  const table = `"${type} values"`;
  const rows = values.map((value, id) => ({ id, value, list: id === 0 ? [] : values }));
  await db.execute(`CREATE TABLE ${table} (id integer, value ${type}, list ${type}[])`);
  await db.insert(table, rows);
  expect(await db.rows(`SELECT * FROM ${table} ORDER BY id`)).toEqual(rows);
  expect(await db.rows(`SELECT CAST($1 AS ${type}) AS value`, [some[0]!])).toEqual([{ value: some[0] }]);
});

test('any text survives in an array', async () => {
  const word = fc.option(fc.string({ unit: fc.constantFrom(...'"\\,{} \nNULé') }));
  const list = fc.sample(word, { seed: 1, numRuns: 500 });
  expect(await db.rows('SELECT CAST($1 AS text[]) AS list', [list])).toEqual([{ list }]);
});

test('any name is a plain key, and a name that comes twice is refused', async () => {
  const [row] = await db.rows('SELECT 1 AS __proto__');
  expect(Object.entries(row!)).toEqual([['__proto__', 1]]);
  await expect(db.rows('SELECT 1 AS a, 2 AS a')).rejects.toMatchObject({ code: '42701' });
});

test('a write whose rows cannot be given is not carried out', async () => {
  await db.execute('CREATE TABLE unsent (a int)');
  const twice = 'INSERT INTO unsent VALUES (1) RETURNING a, a';
  await expect(db.rows(twice)).rejects.toMatchObject({ code: '42701' });
  await expect(db.streamRows(twice).next()).rejects.toMatchObject({ code: '42701' });
  const many = 'INSERT INTO unsent SELECT generate_series(1, 5000) RETURNING a';
  await expect(db.query(many, [], { maxBytes: 1000 })).rejects.toMatchObject({ code: '54000' });
  expect(await db.rows('TABLE unsent')).toEqual([]);
  expect((await db.query(twice)).numCols).toBe(2);
});

test('a column that no row names takes its default', async () => {
  await db.execute('CREATE TABLE defaulted (a int, b int DEFAULT 7)');
  await db.insert('defaulted', [{ a: 1 }]);
  expect(await db.rows('TABLE defaulted')).toEqual([{ a: 1, b: 7 }]);
});

test('streamRows gives the rows of many batches in order, and can be left', async () => {
  const series = 'SELECT n FROM generate_series(1, 300000) AS s(n) ORDER BY n';
  let last = 0;
  for await (const { n } of db.streamRows(series)) if (n !== ++last || last === 250_000) break;
  expect(last).toBe(250_000);
  await expect(db.rows(series, [], { maxBytes: 1000 })).rejects.toMatchObject({ code: '54000' });
});

test('isError tells errors by name', async () => {
  const error = await db.execute('SELECT 1 / 0').catch((thrown) => thrown);
  const lookalike = Object.assign(new Error(), { code: '22012' });
  expect(isError(error, 'conflict', 'divisionByZero')).toBe(true);
  expect([isError(error, 'conflict'), isError(lookalike, 'divisionByZero')]).toEqual([false, false]);
});

test('the example of the manual runs', async () => {
  const words = ['--input-type=module', '--eval', example('docs/reference/sdk.md', 'program')];
  const options = { cwd: join(import.meta.dirname, '../..'), env: { ...process.env, COLONNADE_URL: cluster.url } };
  expect((await promisify(execFile)(process.execPath, words, options)).stdout).toBe(
    example('docs/reference/sdk.md', 'output'),
  );
});
