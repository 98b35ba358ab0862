// What is compressed by default, and what a scan or a look-up then expands.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expandedCache } from '@colonnade/kernel';
import { CompressionType, compressionRegistry, tableFromIPC } from 'apache-arrow';
import { decompress } from 'fzstd';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { collect, kinds, useKernel } from '../../../test/support/arrow-batches.ts';
import { SegmentStore } from './index.ts';

const engine = useKernel();
const directory = mkdtempSync(join(tmpdir(), 'colonnade-compression-'));
const store = SegmentStore.open(directory);
afterAll(() => {
  store.close();
  rmSync(directory, { recursive: true });
});

const BATCH = 65_536;
const TYPES = kinds('bigint', 'bigint', 'text');
const COLUMNS = TYPES.map((type, at) => ({ id: at + 1, type }));
const rowsOf = (count: number) => `SELECT i * 7919 % ${count} * 10000000000 AS c0, (hash(i) >> 1)::bigint AS c1,
  CASE WHEN i % 9 > 0 THEN 'the row with the number ' || i END AS c2 FROM range(${count}) AS t(i) ORDER BY i`;
const ROWS = rowsOf(4 * BATCH);

let segment: Awaited<ReturnType<typeof store.write>>;
beforeAll(async () => {
  segment = await store.write('large', COLUMNS, await engine.batches(ROWS, TYPES), 'auto');
});
beforeEach(() => {
  expandedCache.limitTo(0);
  expandedCache.limitTo(2 ** 26);
});

async function differences(of = segment, sql = ROWS) {
  const { chunks } = await store.scan(of, COLUMNS, []);
  return engine.differences({ types: TYPES, chunks }, `FROM (${sql})`);
}

test('noise is stored as it is beside compressed columns, and another library reads both', async () => {
  const { chunks } = await store.scan(segment, COLUMNS, []);
  const lengthOf = ({ buffers }) => Buffer.from(buffers[1]).readBigInt64LE();
  expect(chunks[0].chunk.columns.slice(0, 2).map(lengthOf)).toEqual([BigInt(8 * BATCH), -1n]);
  compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => new Uint8Array(decompress(bytes)) });
  const table = tableFromIPC(Buffer.concat(await collect(store.read('large'))));
  const [expected] = await engine.rows(`FROM (${ROWS}) WHERE c2 LIKE '% 70001'`, TYPES);
  expect(table.get(70_001).toArray().map(String)).toEqual(expected.map(String));
});

test('a small segment is not compressed', async () => {
  const small = await store.write('small', COLUMNS, await engine.batches(rowsOf(5000), TYPES), 'auto');
  expect(small.expandedBytes).toBeUndefined();
  expect(segment.expandedBytes).toBeGreaterThan(2 * segment.bytes);
});

test.each([0, 3e6, 2 ** 26])('scans are right, cold and warm, with a cache of %d bytes', async (limit) => {
  expandedCache.limitTo(limit);
  const before = expandedCache.bytes;
  expect([await differences(), await differences()]).toEqual([0, 0]);
  expect(expandedCache.bytes).toBeLessThanOrEqual(Math.max(before, limit));
  expect(expandedCache.bytes > 0).toBe(limit > 0);
});

test('a look-up uses the index, and expands only its key and one batch of the rest', async () => {
  const values = [BigInt((100_001 * 7919) % (4 * BATCH)) * 10_000_000_000n];
  const { chunks } = await store.scan(segment, COLUMNS, [{ column: 1, kind: 'in', values }], [1]);
  expect(chunks.map(({ selection }) => selection)).toEqual([[100_001 - BATCH, 100_002 - BATCH]]);
  expect(await engine.differences({ types: TYPES, chunks }, `FROM (${ROWS}) WHERE c0 = ${values}`)).toBe(0);
  expect(expandedCache.bytes).toBeLessThan(4 * BATCH * 8 + BATCH * 35);
});

test('a removed segment leaves the cache', async () => {
  const rows = rowsOf(BATCH);
  const other = await store.write('other', COLUMNS, await engine.batches(rows, TYPES), 'auto');
  const before = expandedCache.bytes;
  expect(await differences(other, rows)).toBe(0);
  expect(expandedCache.bytes).toBeGreaterThan(before);
  await store.remove(['other']);
  expect(expandedCache.bytes).toBe(before);
});
