import { createReadStream, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ColonnadeError, fileError, PIECE_BYTES, present } from '@colonnade/protocol';
import { lockFile } from '@colonnade/server';
import { Files, makeDirectory } from '@colonnade/storage';
import { type BackupStorage, LOCK, MANIFEST_FILE, segmentPath } from './storage.ts';

export function diskStorage(path: string): BackupStorage {
  let files: Files | undefined;
  // To open them removes unfinished files, so only a backup that has the lock may.
  const claimed = (): Files => present(files, 'the lock of the backups');
  return {
    names: async () => (existsSync(path) ? readdirSync(path).filter((name) => name !== 'lost+found') : []),
    async claim() {
      makeDirectory(path);
      const unlock = lockFile(
        join(path, LOCK),
        () => new ColonnadeError('55006', `another backup is writing to ${path}`),
      );
      makeDirectory(join(path, 'segments'));
      files = new Files(join(path, 'segments'));
      return unlock;
    },
    readManifest: async (name) => MANIFEST_FILE.read(join(path, name)),
    writeManifest: async (name, manifest) => MANIFEST_FILE.write(join(path, name), manifest),
    removeManifest: async (name) => rmSync(join(path, name)),
    segmentIds: () => claimed().ids(),
    async *readSegment(id) {
      try {
        yield* createReadStream(join(path, segmentPath(id)), { highWaterMark: PIECE_BYTES });
      } catch (error) {
        throw fileError(join(path, segmentPath(id)), error);
      }
    },
    writeSegment: (id, pieces) => claimed().put(id, pieces),
    removeSegments: (ids) => claimed().remove(ids),
  };
}
