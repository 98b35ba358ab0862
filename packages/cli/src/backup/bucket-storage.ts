import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { ColonnadeError, PIECE_BYTES } from '@colonnade/protocol';
import { bytesOf, type FileStore } from '@colonnade/sources';
import { type BackupStorage, LOCK, MANIFEST_FILE, segmentPath } from './storage.ts';

const NEVER = new AbortController().signal;

/**
 * A bucket has no lock that ends with a process. So a backup takes the lock over, and one that has lost it fails
 * before it writes its manifest or removes anything.
 */
export function bucketStorage(store: FileStore): BackupStorage {
  const own = randomUUID();
  async function* read(path: string): AsyncGenerator<Uint8Array> {
    const file = await store.find(path, NEVER);
    if (!file) throw new ColonnadeError('58P01', `cannot read ${store.url}${path}: no such file`);
    for await (const bytes of bytesOf(store, file, NEVER))
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
  const write = (path: string, content: string): Promise<void> =>
    store.write(path, [Buffer.from(content)], content.length, NEVER);
  const checkLock = async (): Promise<void> => {
    if ((await text(read(LOCK))) !== own)
      throw new ColonnadeError('55006', `another backup is writing to ${store.url}`);
  };
  const remove = async (paths: readonly string[]): Promise<void> => {
    for (const path of paths) {
      // A backup that has begun meanwhile may rest on what is left.
      await checkLock();
      await store.remove(path, NEVER);
    }
  };
  return {
    async names() {
      const { files = [], folders = [] } = (await store.list('', false, NEVER)) ?? {};
      return [...files.map(({ path }) => path), ...folders.map((folder) => folder.slice(0, -1))];
    },
    claim: () => write(LOCK, own).then(() => () => {}),
    readManifest: async (name) => MANIFEST_FILE.parse(store.url + name, await text(read(name))),
    writeManifest: (name, manifest) => checkLock().then(() => write(name, MANIFEST_FILE.print(manifest))),
    removeManifest: (name) => remove([name]),
    async segmentIds() {
      const { files = [] } = (await store.list('segments/', true, NEVER)) ?? {};
      return files.flatMap(({ path }) => /^segments\/([\w-]+)\.arrow$/.exec(path)?.[1] ?? []);
    },
    readSegment: (id) => read(segmentPath(id)),
    writeSegment: (id, pieces, bytes) => store.write(segmentPath(id), pieces, bytes, NEVER),
    removeSegments: (ids) => remove(ids.map(segmentPath)),
  };
}
