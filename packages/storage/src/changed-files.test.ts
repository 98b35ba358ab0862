// Files that are damaged while they are open.
import {
  chmodSync,
  closeSync,
  mkdtempSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { diskReads, MappedFile } from '@colonnade/kernel';
import { afterAll, describe, expect, test } from 'vitest';
import { collect, kinds, SAMPLES, sampleQuery, useKernel } from '../../../test/support/arrow-batches.ts';
import { SegmentStore } from './index.ts';

const engine = useKernel();
const directory = mkdtempSync(join(tmpdir(), 'colonnade-changed-'));
const store = SegmentStore.open(directory);
afterAll(() => {
  store.close();
  rmSync(directory, { recursive: true });
});

const BIGINT = kinds('bigint');
const KEY = [{ id: 1, type: BIGINT[0] }];
const ROWS = 50_000;
const LONG_AGO = 1e9;

function overwrite(path: string, change: (byte: number, at: number) => number) {
  const bytes = readFileSync(path).map(change);
  const file = openSync(path, 'r+');
  writeSync(file, bytes);
  closeSync(file);
}

const flip = (path: string) => overwrite(path, (byte, at) => (at === 100_002 ? byte ^ 1 : byte));
const DAMAGE = {
  'has a bit flipped': flip,
  'is written to, and given back its time': (path: string) => {
    flip(path);
    utimesSync(path, LONG_AGO, LONG_AGO);
  },
  'is filled with noise': (path: string) => overwrite(path, (_, at) => Math.imul(at, 0x9e3779b1) >>> 24),
  'is cut in half': (path: string) => truncateSync(path, statSync(path).size >> 1),
  'is emptied': (path: string) => truncateSync(path),
  'is moved, and then emptied': (path: string) => {
    renameSync(path, join(directory, 'moved'));
    truncateSync(join(directory, 'moved'));
  },
};

let made = 0;
async function write(sql: string, columns = KEY, compression = 'none') {
  const types = columns.map(({ type }) => type);
  const segment = await store.write(`s${made++}`, columns, await engine.batches(sql, types), compression);
  const path = join(directory, 'files', `${segment.id}.arrow`);
  utimesSync(path, LONG_AGO, LONG_AGO);
  return { segment: { ...segment, firstRow: 0 }, path, types };
}
const SHUFFLED = `SELECT range * 7919 % ${ROWS} FROM range(${ROWS}) ORDER BY range`;

describe.each(Object.entries(DAMAGE))('an open file that %s', (_, damage) => {
  test('is rebuilt if it is an index, and no look-up misses a row', async () => {
    const { segment } = await write(SHUFFLED);
    const path = join(directory, 'indexes', segment.id, '1');
    const lookUp = async () => {
      const values = [7919n, 15_838n, 23_757n, 31_676n, 25_000n];
      const { chunks } = await store.scan(segment, KEY, [{ column: 1, kind: 'in', values }], [1]);
      return chunks.map(({ selection }) => selection);
    };
    await lookUp();
    utimesSync(path, LONG_AGO, LONG_AGO);
    const sound = readFileSync(path);
    expect(await lookUp()).toEqual([[1, 5, 25_000, 25_001]]);
    damage(path);
    expect(await lookUp()).toEqual([[1, 5, 25_000, 25_001]]);
    expect(readFileSync(path).equals(sound)).toBe(true);
  });

  test.each(['none', 'zstd'])('fails a scan of every type by name (compression %s)', async (compression) => {
    const columns = SAMPLES.map(({ type }, at) => ({ id: at + 1, type }));
    const { segment, path, types } = await write(sampleQuery(SAMPLES, 5000), columns, compression);
    const { chunks, checkUnchanged } = await store.scan(segment, columns, []);
    damage(path);
    // Whatever it makes of the bytes, the process lives.
    for (const position of types.keys()) {
      const sql = `SELECT c${position} FROM colonnade_input(0) ORDER BY 1`;
      // One column at a time, so that an error in another does not spare it.
      const own = chunks.map((chunk) => ({ ...chunk, columns: chunk.columns.map(() => position) }));
      const inputs = [{ types: types.map(() => types[position]), chunks: own }];
      await engine.batches(sql, [types[position]], { inputs }).catch(() => {});
    }
    await expect(checkUnchanged()).rejects.toMatchObject({
      code: 'XX001',
      message: expect.stringContaining(path),
      hint: expect.stringContaining('check --repair'),
    });
    await expect(store.scan(segment, columns, [])).rejects.toMatchObject({
      code: expect.stringMatching(/XX001|58P01/),
    });
  });

  test('fails a query that is in the middle of it', async () => {
    const types = kinds('text', 'text');
    const columns = types.map((type, at) => ({ id: at + 1, type }));
    const { segment, path } = await write(`SELECT md5(range::text), 'w' || range % 9 FROM range(300000)`, columns);
    const { chunks, checkUnchanged } = await store.scan(segment, columns, []);
    const rows = engine.stream('FROM colonnade_input(0), range(3)', [...types, ...BIGINT], {
      inputs: [{ types, chunks }],
    });
    await rows.next();
    damage(path);
    await collect(rows).catch(() => {});
    await expect(checkUnchanged()).rejects.toMatchObject({ code: 'XX001' });
  });
});

test('a scan outlasts what leaves its bytes alone, and the next one notices a file that took their place', async () => {
  const { segment, path } = await write(SHUFFLED);
  const { checkUnchanged } = await store.scan(segment, KEY, []);
  chmodSync(path, 0o400);
  await expect(checkUnchanged(diskReads())).resolves.toBeUndefined();
  writeFileSync(`${path}.new`, 'something else');
  renameSync(`${path}.new`, path);
  await expect(checkUnchanged(diskReads())).resolves.toBeUndefined();
  await expect(store.scan(segment, KEY, [])).rejects.toMatchObject({ code: 'XX001' });
});

test('pages are verified again once the process has read from a disk, which changes no time', async () => {
  const path = join(directory, 'pages');
  writeFileSync(path, Buffer.alloc(200_000, 7));
  const file = new MappedFile(path);
  expect(await file.verify(crc32(readFileSync(path)))).toBe(true);
  expect(await file.survived(diskReads() + 1)).toBe(true);
  flip(path);
  expect([await file.survived(0), await file.survived(diskReads() + 1)]).toEqual([true, false]);
  file.close();
});
