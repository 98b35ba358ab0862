import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { FileStore } from '@colonnade/sources';
import { expect, test } from 'vitest';
import { bucketStorage } from './bucket-storage.ts';

test('a backup stops removing segments once another has begun, which may rest on them', async () => {
  const files = new Map<string, Buffer>(['a', 'b', 'c'].map((id) => [`segments/${id}.arrow`, Buffer.of(1)]));
  const store: Partial<FileStore> = {
    url: 's3://lake/',
    find: async (path) => ({ path, size: files.get(path)?.length ?? 0, version: '' }),
    read: async ({ path }) => files.get(path) as Buffer,
    write: async (path, bytes) => void files.set(path, await buffer(Readable.from(bytes))),
    async remove(path) {
      files.delete(path);
      await second.claim();
    },
  };
  const [first, second] = [bucketStorage(store as FileStore), bucketStorage(store as FileStore)];
  await first.claim();
  await expect(first.removeSegments(['a', 'b', 'c'])).rejects.toMatchObject({ code: '55006' });
  expect([...files.keys()].filter((path) => path.startsWith('segments/'))).toHaveLength(2);
  await second.removeSegments(['b']);
});
