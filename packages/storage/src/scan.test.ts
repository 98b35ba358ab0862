import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROW_ID_COLUMN, rowSetOf, SEGMENT_COLUMN } from '@colonnade/catalog';
import { integersOf } from '@colonnade/kernel';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { decimal, kinds, SAMPLES, sampleQuery, useKernel } from '../../../test/support/arrow-batches.ts';
import { SegmentStore } from './index.ts';

const engine = useKernel();
const directory = mkdtempSync(join(tmpdir(), 'colonnade-scan-'));
let store = SegmentStore.open(directory);
afterAll(() => {
  store.close();
  rmSync(directory, { recursive: true });
});
const reopen = () => {
  store.close();
  store = SegmentStore.open(directory);
};

const [BIGINT, INTEGER, TEXT] = kinds('bigint', 'integer', 'text');
const ROW_ID = { id: ROW_ID_COLUMN, type: BIGINT };
const typesOf = (columns) => columns.map(({ type }) => type);
const write = async (id, sql, columns) => store.write(id, columns, await engine.batches(sql, typesOf(columns)));
const inputOf = async (view, columns, bounds = [], indexed = []) => ({
  types: typesOf(columns),
  chunks: (await store.scan(view, columns, bounds, indexed)).chunks,
});
const integers = async (sql, inputs = []) =>
  (await engine.batches(`${sql} ORDER BY 1`, [BIGINT], { inputs })).flatMap((batch) => [
    ...integersOf(batch, [BIGINT], 0),
  ]);
const idsOf = async (view, bounds, indexed) =>
  integers('FROM colonnade_input(0)', [await inputOf(view, [ROW_ID], bounds, indexed)]);

describe('deleted rows', () => {
  const ROWS = 140_000;
  const FIRST = 2 ** 40;
  const edge = fc.constantFrom(-3, 2048, 65_536, 131_072, ROWS).chain((at) => fc.integer({ min: at - 4, max: at + 4 }));
  const runs = fc.array(fc.tuple(edge, fc.constantFrom(1, 1, 2, 7, 5000, 70_000)), { maxLength: 5 });

  test.each([
    ['counted', `SELECT i FROM range(${ROWS}) AS t(i) ORDER BY i`, [{ id: 1, type: BIGINT }]],
    [
      'stored',
      `SELECT i, i + ${FIRST} FROM range(${ROWS}) AS t(i) ORDER BY hash(i)`,
      [{ id: 1, type: BIGINT }, ROW_ID],
    ],
  ])('are left out where ids are %s', async (name, sql, columns) => {
    const segment = { ...(await write(name, sql, columns)), firstRow: name === 'counted' ? FIRST : undefined };
    const property = fc.asyncProperty(runs, async (drawn) => {
      const ids = new Set(drawn.flatMap(([start, length]) => Array.from({ length }, (_, at) => FIRST + start + at)));
      const input = await inputOf({ ...segment, deleted: rowSetOf([...ids]) }, [columns[0], ROW_ID]);
      const kept = ['true', ...drawn.map(([start, length]) => `i NOT BETWEEN ${start} AND ${start + length - 1}`)];
      const expected = `SELECT i, i + ${FIRST} FROM range(${ROWS}) AS t(i) WHERE ${kept.join(' AND ')}`;
      expect(await engine.differences(input, expected)).toBe(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 12 });
    for (const step of [2, 97]) {
      const deleted = rowSetOf(Array.from({ length: ROWS / step + 1 }, (_, at) => FIRST + step * at));
      const input = await inputOf({ ...segment, deleted }, [columns[0], ROW_ID]);
      const expected = `SELECT i, i + ${FIRST} FROM range(${ROWS}) AS t(i) WHERE i % ${step} <> 0`;
      expect(await engine.differences(input, expected)).toBe(0);
    }
  });

  test('are left out of columns of every type', async () => {
    const columns = SAMPLES.map(({ type }, at) => ({ id: at + 1, type }));
    const segment = await write('samples', `${sampleQuery(SAMPLES, 3000)} ORDER BY i`, columns);
    const deleted = rowSetOf(Array.from({ length: 500 }, (_, at) => 6 * at + 1));
    const input = await inputOf({ ...segment, firstRow: 0, deleted }, columns);
    expect(await engine.differences(input, `${sampleQuery(SAMPLES, 3000)} WHERE i % 6 <> 1`)).toBe(0);
  });

  test('raise no error, though their words stay in the dictionary', async () => {
    const columns = [{ id: 1, type: TEXT }];
    const segment = await write('words', "SELECT if(i = 5, 'bad', '1') FROM range(9000) AS t(i) ORDER BY i", columns);
    const input = await inputOf({ ...segment, firstRow: 0, deleted: [5, 1] }, columns);
    expect(await integers('SELECT DISTINCT c0::bigint FROM colonnade_input(0)', [input])).toEqual([1]);
  });
});

describe('a column that a segment lacks', () => {
  test.each([
    [{ kind: 'boolean' }, true, 'true'],
    [{ kind: 'smallint' }, -2n, '-2'],
    [{ kind: 'real' }, 0.5, '0.5'],
    [decimal(4, 1), -15n, '-1.5'],
    [decimal(38, 0), 10n ** 30n, `1${'0'.repeat(30)}`],
    [{ kind: 'numeric' }, '-0.015', `-((6141::hugeint << 113) + 15${'0'.repeat(32)})`],
    [TEXT, 'longer than twelve bytes', "'longer than twelve bytes'"],
    [{ kind: 'bytea' }, '00ff', "unhex('00ff')"],
    [{ kind: 'date' }, -1n, "date '1969-12-31'"],
    [{ kind: 'interval' }, '1 -2 3', "interval '1 month -2 days 3 microseconds'"],
    [{ kind: 'uuid' }, 'f0000000-0000-0000-0000-000000000001', "uuid 'f0000000-0000-0000-0000-000000000001'"],
  ])('has its missing value, of type %j', async (type, missing, sql) => {
    const segment = await write('plain', 'FROM range(3000)', [{ id: 1, type: BIGINT }]);
    const columns = [
      { id: 2, type, missing },
      { id: 3, type },
      { id: SEGMENT_COLUMN, type: INTEGER },
    ];
    const view = { ...segment, ordinal: 7, firstRow: 0, deleted: [5, 1] };
    const input = await inputOf(view, columns, [{ column: 2, kind: 'in', values: [missing] }]);
    expect(await engine.differences(input, `SELECT ${sql}, NULL, 7 FROM range(2999)`)).toBe(0);
  });

  test('prunes by that value, if the scan gives it', async () => {
    const segment = { ...(await write('one', 'FROM range(1)', [{ id: 1, type: BIGINT }])), firstRow: 10 };
    const pruned = async (columns, bound) =>
      (await store.scan(segment, columns, [{ column: 2, ...bound }])).batchesPruned;
    const added = [{ id: 2, type: BIGINT, missing: 5n }];
    expect(await pruned(added, { kind: 'range', low: 6n })).toBe(1);
    expect(await pruned(added, { kind: 'null' })).toBe(1);
    expect(await pruned([{ id: 2, type: BIGINT }], { kind: 'notNull' })).toBe(1);
    expect(await pruned([], { kind: 'notNull' })).toBe(0);
    expect(await pruned([ROW_ID], { column: ROW_ID_COLUMN, kind: 'in', values: [9n, 11n] })).toBe(1);
    expect(await pruned([ROW_ID], { column: ROW_ID_COLUMN, kind: 'in', values: [10n] })).toBe(0);
  });
});

describe('an index', () => {
  const keyed = (expression) =>
    `SELECT CASE WHEN i % 10 > 0 THEN ${expression} END AS v, i FROM (SELECT range AS i, i * 7919 % 9001 AS k FROM range(80000))`;
  const writeKeyed = async (id, type, expression) => ({
    ...(await write(id, `SELECT v FROM (${keyed(expression)}) ORDER BY i`, [{ id: 1, type }])),
    firstRow: 0,
  });

  test.each([
    ['narrowed', BIGINT, 'k - 50', [-50n, 7n, 7n, 2n ** 40n], 'v IN (-50, 7)', [0n, 3n], 'v BETWEEN 0 AND 3'],
    ['decimal', decimal(30, 1), '(k * 0.1)::decimal(30,1)', [15n], 'v = 1.5', [8995n], 'v >= 899.5'],
    [
      'dictionary',
      TEXT,
      "'a common prefix ' || k",
      ['a common prefix 5', 'b'],
      "v LIKE '% 5'",
      [undefined, 'a common prefix 10'],
      "v <= 'a common prefix 10'",
    ],
    ['strings', TEXT, "k || 'é' || i", ['7919é1'], 'i = 1', ['90é', '90ê'], "v LIKE '90é%'"],
    [
      'floats',
      { kind: 'double' },
      "CASE k WHEN 1 THEN 'nan'::double WHEN 2 THEN '-0' ELSE k END",
      [0, Number.NaN],
      "v IN (0, 'nan')",
      [8999],
      'v >= 8999',
    ],
  ])(
    'selects exactly the matching rows of a %s column',
    async (id, type, expression, values, inSql, [low, high], rangeSql) => {
      const segment = await writeKeyed(id, type, expression);
      const expected = (filter) => integers(`SELECT i FROM (${keyed(expression)}) WHERE ${filter}`);
      expect(await idsOf(segment, [{ column: 1, kind: 'in', values: [...values, null] }], [1])).toEqual(
        await expected(inSql),
      );
      expect(await idsOf(segment, [{ column: 1, kind: 'range', low, high }], [1])).toEqual(await expected(rangeSql));
    },
  );

  test('is kept on disk, rebuilt if it is damaged, and removed with its segment', async () => {
    const segment = await writeKeyed('kept', BIGINT, 'i * 7919 % 80000');
    const path = join(directory, 'indexes/kept/1');
    const lookUp = (view = segment) => idsOf(view, [{ column: 1, kind: 'in', values: [7919n, 15_838n] }], [1]);
    expect(await lookUp({ ...segment, deleted: [2, 1] })).toEqual([1]);
    const [good, { ino }] = [readFileSync(path), statSync(path)];
    reopen();
    expect([await lookUp(), statSync(path).ino]).toEqual([[1, 2], ino]);
    for (const bad of [Buffer.from(good).fill(0, 8, 100_000), good.subarray(0, 5), Buffer.alloc(0)]) {
      reopen();
      writeFileSync(path, bad);
      expect([await lookUp(), readFileSync(path).equals(good)]).toEqual([[1, 2], true]);
    }
    await store.remove(['kept']);
    expect(readdirSync(join(directory, 'indexes'))).not.toContain('kept');
  });

  test('is not built where ranges suffice, and not used for a wide range', async () => {
    const segment = await write('sorted', 'FROM range(200000) ORDER BY 1', [{ id: 1, type: BIGINT }]);
    const selections = async (bound) =>
      (await store.scan(segment, [], [{ column: 1, ...bound }], [1])).chunks.map(({ selection }) => selection);
    expect(await selections({ kind: 'in', values: [5n] })).toEqual([undefined]);
    expect(readdirSync(join(directory, 'indexes'))).not.toContain('sorted');
    expect(await selections({ kind: 'range', high: 100_000n })).toEqual([undefined, undefined]);
  });
});
