import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { INTEGER, JSONB, type SqlType, TEXT } from '@colonnade/catalog';
import { chunkOf, textsOf } from '@colonnade/kernel';
import { tableFromIPC } from 'apache-arrow';
import { afterAll, expect, test } from 'vitest';
import { useKernel } from '../../../test/support/arrow-batches.ts';
import { SegmentStore } from './index.ts';

const engine = useKernel();
const directory = mkdtempSync(join(tmpdir(), 'colonnade-paths-'));
const store = SegmentStore.open(directory);
afterAll(() => {
  store.close();
  rmSync(directory, { recursive: true });
});

async function write(id: string, json: string, rows: number, compression = 'none') {
  const sql = `SELECT pg_codec_read(${json}, 'jsonb') FROM range(${rows}) AS t(i) ORDER BY i`;
  return store.write(id, [{ id: 1, type: JSONB }], await engine.batches(sql, [JSONB]), compression);
}
const arrowOf = async (id: string) => tableFromIPC(await buffer(store.read(id)));
const namesOf = async (id: string) => (await arrowOf(id)).schema.fields.map(({ name }) => name);
const pathOf = (type: SqlType, ...keys: string[]) => ({
  id: -16,
  type,
  path: { column: 1, keys, takes: 'any' as const },
});
const EVENT = `'{"a": {"n": ' || i || ', "s": "v' || i % 3 || '"}, "k' || i % 100 || '": 1}'`;

test('any Arrow library reads the frequent paths', async () => {
  await write('events', EVENT, 2000);
  expect((await namesOf('events')).sort()).toEqual(['1', '[1,"a","n"]', '[1,"a","s"]']);
  expect((await arrowOf('events')).get(1999)?.toJSON()).toMatchObject({ '[1,"a","n"]': 1999, '[1,"a","s"]': 'v1' });
});

test.each([
  ['keys that do not repeat', `'{"k' || i || '": 1}'`, 2000, 0],
  ['few rows', EVENT, 1023, 0],
  ['long values', `'{"a": "' || repeat('x', 200) || '"}'`, 2000, 0],
  ['many keys', `'{${Array.from({ length: 50 }, (_, at) => `"key ${at}": 1`)}}'`, 2000, 32],
])('%s make few columns or none', async (name, json, rows, paths) => {
  const id = name.replaceAll(' ', '-');
  await write(id, json, rows);
  expect(await namesOf(id)).toHaveLength(1 + paths);
});

test.each(['none', 'zstd'])(
  'a scan prunes by a path and leaves the documents unread (compression %s)',
  async (compression) => {
    const file = await write(`large-${compression}`, EVENT, 65_538, compression);
    const bound = { column: -16, kind: 'range', low: 65_536n } as const;
    const scan = (column: ReturnType<typeof pathOf>) =>
      store.scan(file, [pathOf(INTEGER, 'a', 'n'), { ...column, id: -17 }], [bound]);
    for (const [column, sql, expected, fromDocuments] of [
      [pathOf(TEXT, 'a', 's'), 'c1', ['v1', 'v2'], false],
      [pathOf(TEXT, 'a', 'n'), 'c1', ['65536', '65537'], false],
      [pathOf(JSONB, 'a', 's'), "pg_codec_write(c1, 'jsonb')", ['"v1"', '"v2"'], false],
      [pathOf(TEXT, 'k37'), "coalesce(c1, 'none')", ['none', '1'], true],
    ] as const) {
      const { chunks, batchesPruned } = await scan(column);
      expect(batchesPruned).toBe(1);
      expect(JSON.stringify(chunks[0]?.columns).includes('"from":0')).toBe(fromDocuments);
      const inputs = [{ types: [INTEGER, column.type], chunks }];
      const batches = await engine.batches(`SELECT ${sql} FROM colonnade_input(0) ORDER BY c0`, [TEXT], { inputs });
      expect(batches.flatMap((batch) => textsOf(chunkOf(batch, [TEXT]).columns[0]!))).toEqual(expected);
    }
  },
);
