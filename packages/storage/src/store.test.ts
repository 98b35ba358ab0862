import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import { summarize } from '@colonnade/catalog';
import { tableFromIPC } from 'apache-arrow';
import Database from 'better-sqlite3';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { collect, decimal, kinds, SAMPLES, sampleQuery, useKernel } from '../../../test/support/arrow-batches.ts';
import { SegmentStore } from './index.ts';

const engine = useKernel();
let directory;
let store;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), 'colonnade-store-'));
  store = SegmentStore.open(directory);
});
afterEach(() => {
  store.close();
  rmSync(directory, { recursive: true });
});

const columnsOf = (types) => types.map((type, index) => ({ id: 10 + index, type }));
const write = async (id, sql, types) => store.write(id, columnsOf(types), await engine.batches(sql, types));
const bytesOf = async (id) => Buffer.concat(await collect(store.read(id)));
const files = () => readdirSync(join(directory, 'files'));
const reopen = () => {
  store.close();
  store = SegmentStore.open(directory);
};
const scanned = async (segment, columns) => ({
  types: columns.map(({ type }) => type),
  chunks: (await store.scan(segment, columns, [])).chunks,
});
const BIGINT = kinds('bigint');

describe('a segment', () => {
  test.each([0, 1, 70, 70_000])('gives back %i rows of every type after a restart', async (rows) => {
    const samples = rows > 1000 ? SAMPLES.slice(0, 23) : SAMPLES;
    const types = samples.map(({ type }) => type);
    const segment = await write('s', sampleQuery(samples, rows), types);
    reopen();
    const bytes = await bytesOf('s');
    expect(segment).toMatchObject({ id: 's', rows, bytes: bytes.length, checksum: crc32(bytes) });
    expect(tableFromIPC(bytes).numRows).toBe(rows);
    expect(await engine.differences(await scanned(segment, columnsOf(types)), sampleQuery(samples, rows))).toBe(0);
  });

  test('is an Arrow file with narrow numbers and dictionaries', async () => {
    const sql = `SELECT i % 100 - 128, i - 32769, i << 32, (i * 0.01)::decimal(30,2), 'w' || i % 128, 'w' || i % 129,
      'w' || i, NULL::text FROM range(1000) AS t(i)`;
    await write('s', sql, [
      ...kinds('bigint', 'bigint', 'bigint'),
      decimal(30, 2),
      ...kinds('text', 'text', 'text', 'text'),
    ]);
    const table = tableFromIPC(await bytesOf('s'));
    expect(table.schema.fields.map(String)).toEqual([
      '10: Int8',
      '11: Int32',
      '12: Int64',
      '13: Decimal[9e+2]',
      '14: Dictionary<Int8, Utf8>',
      '15: Dictionary<Int16, Utf8>',
      '16: Utf8',
      '17: Dictionary<Int8, Utf8>',
    ]);
    const [a, b, c, d, ...texts] = table.get(999).toArray();
    expect([a, b, c, d[0], ...texts]).toEqual([-29, -31770, 999n << 32n, 999, 'w103', 'w96', 'w999', null]);
  });

  test('finds columns by id, and scans one that it lacks as NULL', async () => {
    const segment = await write('s', "SELECT 1, 'a'", kinds('integer', 'text'));
    const types = kinds('text', 'text', 'integer');
    const input = await scanned(
      segment,
      [11, 99, 10].map((id, index) => ({ id, type: types[index] })),
    );
    expect(await engine.rows('FROM colonnade_input(0)', types, { inputs: [input] })).toEqual([['a', null, 1]]);
  });

  test('is summarized for the planner, in few bytes if it is small', async () => {
    const types = kinds('bigint', 'text', 'double');
    const rows = (from, to) => `SELECT i, CASE WHEN i % 2 = 0 THEN 'w' || i % 20 END,
      (CASE i WHEN 1 THEN 'nan'::double WHEN 2 THEN '-inf' ELSE i % 7 END)::double FROM range(${from}, ${to}) AS t(i)`;
    const tiny = await write('a', rows(0, 1), types);
    const { columns } = summarize([
      tiny,
      await write('b', rows(0, 6e4), types),
      await write('c', rows(4e4, 1e5), types),
    ]);
    expect(tiny.columns[10].sketch).toHaveLength(3);
    expect(columns.get(10)).toMatchObject({ nulls: 0, min: 0, max: 99_999 });
    expect(columns.get(10).distinct / 1e5).toBeCloseTo(1, 0.5);
    expect(columns.get(11)).toEqual({ nulls: 60_000, distinct: 10, common: expect.any(Array) });
    expect(columns.get(12)).toMatchObject({ min: 0, max: 6 });
  });
});

describe.each([
  ['small', 10],
  ['large', 100_000],
])('a %s segment', (size, rows) => {
  const sql = `FROM range(${rows})`;

  test('is listed, copied and removed', async () => {
    const segment = await write('s', sql, BIGINT);
    const bytes = await bytesOf('s');
    expect(files()).toEqual(size === 'small' ? [] : ['s.arrow']);
    expect(await store.ids()).toEqual(['s']);
    await scanned(segment, []);
    await store.remove(['s', 'never-written']);
    expect([store.has('s'), await store.ids()]).toEqual([false, []]);
    await expect(scanned(segment, [])).rejects.toMatchObject({ code: '58P01' });
    await expect(bytesOf('s')).rejects.toMatchObject({ code: '58P01' });
    await store.receive(segment, Readable.from([bytes.subarray(0, 9), Buffer.alloc(0), bytes.subarray(9)]));
    expect(await engine.differences(await scanned(segment, columnsOf(BIGINT)), sql)).toBe(0);
  });

  test('is refused if it arrives damaged', async () => {
    const { checksum } = await write('s', sql, BIGINT);
    const receiving = store.receive({ id: 'copy', checksum }, Readable.from([(await bytesOf('s')).subarray(1)]));
    await expect(receiving).rejects.toMatchObject({ code: 'XX001' });
    expect([store.has('copy'), files().filter((name) => name !== 's.arrow')]).toEqual([false, []]);
  });

  test('is refused by name if it was damaged on disk, until a good copy replaces it', async () => {
    const segment = await write('s', sql, BIGINT);
    const good = await bytesOf('s');
    const bad = good.with(300, good[300] ^ 1);
    if (size === 'large') writeFileSync(join(directory, 'files/s.arrow'), bad);
    else new Database(join(directory, 'store.sqlite')).prepare('UPDATE segments SET bytes = ?').bind(bad).run();
    await expect(scanned(segment, [])).rejects.toMatchObject({
      code: 'XX001',
      message: expect.stringContaining('segment s '),
    });
    await store.receive(segment, Readable.from([good]));
    expect(await engine.differences(await scanned(segment, columnsOf(BIGINT)), sql)).toBe(0);
  });
});

describe('the store', () => {
  test('finds every small segment after silent damage to the index of their ids', async () => {
    const ids = ['id-a', 'id-b', 'id-c'];
    for (const id of ids) await store.receive({ id, checksum: crc32('rows') }, Readable.from([Buffer.from('rows')]));
    store.close();
    const path = join(directory, 'store.sqlite');
    const bytes = readFileSync(path);
    // The index is the last page.
    bytes.write('id-z', bytes.lastIndexOf('id-b'));
    writeFileSync(path, bytes);
    store = SegmentStore.open(directory);
    expect([await store.ids(), ids.filter((id) => store.has(id))]).toEqual([ids, ids]);
  });

  test('lets a running query finish when its segment is removed, and fails a later one', async () => {
    const inputs = [await scanned(await write('s', 'FROM range(3000000)', BIGINT), columnsOf(BIGINT))];
    const stream = engine.stream('FROM colonnade_input(0)', BIGINT, { inputs });
    const first = await stream.next();
    await store.remove(['s']);
    expect([first.value, ...(await collect(stream))].reduce((sum, { rows }) => sum + rows, 0)).toBe(3_000_000);
    expect(readFileSync('/proc/self/maps', 'utf8')).not.toContain('s.arrow');
    await expect(engine.batches('FROM colonnade_input(0)', BIGINT, { inputs })).rejects.toThrow(/closed/);
  });

  test('removes what a crash left half written', () => {
    writeFileSync(join(directory, 'files/x.partial'), 'half');
    reopen();
    expect(files()).toEqual([]);
  });

  test.each(['../s', 'a/b', '', '.', 's\n', 'x'.repeat(300)])('refuses the id %j', async (id) => {
    const segment = { id, checksum: 0 };
    const uses = [store.write(id, [], []), store.receive(segment, Readable.from([])), scanned(segment, [])];
    const outcomes = await Promise.allSettled([...uses, bytesOf(id), store.remove([id])]);
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(Array(5).fill('22023'));
  });

  test('refuses a segment of a later format', async () => {
    await write('s', 'FROM range(2, 3)', BIGINT);
    const later = await bytesOf('s');
    later.write('\x01\0\0\x007', later.lastIndexOf('\x01\0\0\x001\0'));
    const segment = { id: 'later', checksum: crc32(later) };
    await store.receive(segment, Readable.from([later]));
    await expect(scanned(segment, [])).rejects.toThrow(/segment later has format version 7/);
  });

  test('refuses a store of a later format', () => {
    new Database(join(directory, 'store.sqlite')).exec('PRAGMA user_version = 7').close();
    expect(() => SegmentStore.open(directory)).toThrow(/segment store .* has format version 7/);
  });
});

test.each(['.', 'store.sqlite', 'store.sqlite-wal'])(
  'what is stored after "%s" was deleted survives a restart',
  async (name) => {
    await write('before', 'SELECT 1::BIGINT', kinds('bigint'));
    rmSync(join(directory, name), { recursive: true });
    await write('small', 'SELECT 2::BIGINT', kinds('bigint'));
    await write('large', 'SELECT (random() * 1e18)::BIGINT FROM range(20000)', kinds('bigint'));
    // A copy shows what a crash would leave, as closing the store would write to it.
    const copy = `${directory}-copy`;
    cpSync(directory, copy, { recursive: true });
    const restarted = SegmentStore.open(copy);
    const ids = await restarted.ids();
    restarted.close();
    rmSync(copy, { recursive: true });
    expect(ids.sort()).toEqual(['before', 'large', 'small']);
  },
);
