// Scans that pick rows, of plain and of compressed segments, against the same filter in SQL.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expandedCache, pickRows } from '@colonnade/kernel';
import { CompressionType, compressionRegistry, tableFromIPC } from 'apache-arrow';
import { decompress } from 'fzstd';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { collect, inputOf, kinds, SAMPLES, sampleQuery, useKernel } from '../../../test/support/arrow-batches.ts';
import { rowTestsOf, SegmentStore } from './index.ts';

const engine = useKernel();
const directory = mkdtempSync(join(tmpdir(), 'colonnade-row-tests-'));
const store = SegmentStore.open(directory);
afterAll(() => {
  store.close();
  rmSync(directory, { recursive: true });
});

const [BIGINT] = kinds('bigint');
const COLUMNS = SAMPLES.map(({ type }, at) => ({ id: at + 1, type }));
const TYPES = SAMPLES.map(({ type }) => type);
const ROWS = sampleQuery(SAMPLES, 5000);
const range = (position, low, high) => ({ column: position + 1, kind: 'range', low, high });
const among = (position, ...values) => ({ column: position + 1, kind: 'in', values });

describe.each(['none', 'zstd'])('compression %s', (compression) => {
  let segment;
  beforeAll(async () => {
    segment = await store.write(compression, COLUMNS, await engine.batches(ROWS, TYPES), compression);
  });

  test.each([
    ['true', []],
    ['c2 BETWEEN -100 AND 9000', [range(2, -100n, 9000n)]],
    ['c1 > -29990 AND c7 <= 30', [range(1, -29_989n, 2n ** 40n), range(7, undefined, 3000n)]],
    ['c3 IN (0, 10000000019, 7)', [among(3, 10_000_000_019n, null, 7n, 0n)]],
    ["c12 IN ('', 'wordword') AND c14 > '1970-01-01'", [among(12, 'wordword', ''), range(14, 1n)]],
    ["c11 IN ('é1', 'éé2', '13')", [among(11, 'éé2', '13', 'é1')]],
  ])('every type is read where %s', async (condition, bounds) => {
    const { chunks } = await store.scan(segment, COLUMNS, bounds);
    const input = { types: TYPES, chunks, tests: rowTestsOf(COLUMNS, bounds) };
    expect(await engine.differences(input, `FROM (${ROWS}) WHERE ${condition}`)).toBe(0);
  });
});

test.each(['none', 'zstd'])(
  'a few rows of every type are picked without a query, and many are not (%s)',
  async (kind) => {
    const segment = await store.write(`picked-${kind}`, COLUMNS, await engine.batches(ROWS, TYPES), kind);
    expandedCache.limitTo(2 ** 26);
    const warming = await store.scan(segment, COLUMNS, []);
    await engine.batches('FROM colonnade_input(0)', TYPES, { inputs: [{ types: TYPES, chunks: warming.chunks }] });
    const pick = async (bound) => {
      const { chunks } = await store.scan(segment, COLUMNS, [bound]);
      return pickRows({ types: TYPES, chunks, tests: rowTestsOf(COLUMNS, [bound]) }, [...TYPES.keys()]);
    };
    const few = inputOf(TYPES, [await pick(range(2, 0n, 900n))]);
    expect(await engine.differences(few, `FROM (${ROWS}) WHERE c2 BETWEEN 0 AND 900`)).toBe(0);
    expect(await pick(range(2, 0n))).toBeUndefined();
  },
);

test('a compressed segment is smaller, and is Arrow that another library reads', async () => {
  compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => decompress(bytes) });
  const batches = await engine.batches('SELECT i // 9 FROM range(70000) AS t(i) ORDER BY i', [BIGINT]);
  const write = (id, compression) => store.write(id, [{ id: 1, type: BIGINT }], batches, compression);
  expect((await write('small', 'zstd')).bytes).toBeLessThan((await write('large', 'none')).bytes / 2);
  const values = tableFromIPC(Buffer.concat(await collect(store.read('small')))).getChildAt(0);
  expect([...values]).toEqual(Array.from({ length: 70_000 }, (_, at) => Math.floor(at / 9)));
});

test.each([
  ['dense', 'i * 7', 1000],
  ['sparse', '(i - 500) * 9000000000000000', 1000],
])("a scan leaves out what a join's %s keys lack", async (name, key, matches) => {
  const rows = `SELECT ${key} FROM range(1000) AS t(i) UNION ALL SELECT 7 * i + 1 FROM range(70000) AS t(i)`;
  const columns = [{ id: 1, type: BIGINT }];
  const { chunks } = await store.scan(
    await store.write(name, columns, await engine.batches(rows, [BIGINT])),
    columns,
    [],
  );
  const inputs = [{ types: [BIGINT], chunks, tests: [{ column: 0, keySet: 0 }] }];
  // Each row that is scanned is counted, since a left join keeps it.
  const sql = `SELECT count(k), count(*) FROM colonnade_input(0)
    LEFT JOIN (SELECT ${key} AS k FROM range(1000) AS t(i)) ON c0 = colonnade_key(k, 0)`;
  const [[joined, scanned]] = await engine.rows(sql, [BIGINT, BIGINT], { inputs });
  expect(Number(joined)).toBe(matches);
  expect(Number(scanned)).toBeLessThan(5000);
});
