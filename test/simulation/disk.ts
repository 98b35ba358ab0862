// A node's disk is a folder of real files, of which the simulation takes images, and whose writes it fails.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { MarkFile } from '@colonnade/log';
import Sqlite from 'better-sqlite3';
import { below } from './chance.ts';
import { setTimeout as sleep } from './clock.ts';

/** By the path within the folder. */
export type Image = Map<string, Buffer>;

export function imageOf(folder: string): Image {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (entry) => entry.isFile() && !/-shm$|\.damaged-/.test(entry.name),
  );
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

export function putBack(folder: string, image: Image) {
  rmSync(folder, { recursive: true, force: true });
  for (const [name, bytes] of image) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
}

const memoryOf = (folder: string) => `${folder}.memory`;

/** Stands in for the daemon's own. */
export const openMemoryMark = ({ path }: { path: string }) => new MarkFile(memoryOf(path));

/** Stands in for a sync on another thread, during which anything may happen. */
export const syncFile = () => sleep(below(4));

export function reboot(folder: string) {
  rmSync(memoryOf(folder), { force: true });
}

export function memoryFiles(folder: string) {
  return existsSync(memoryOf(folder)) ? [memoryOf(folder)] : [];
}

/** By folder. On a full disk a transaction fails whole. After a failed sync it is there all the same. */
export const troubles = new Map<string, 'full' | 'failing'>();

export function takeOverTransactions() {
  const { transaction } = Sqlite.prototype;
  Sqlite.prototype.transaction = function (this: Sqlite.Database, work) {
    const real = transaction.call(this, work);
    return (...args) => {
      const [, trouble] = [...troubles].find(([folder]) => this.name.startsWith(`${folder}/`)) ?? [];
      if (trouble === 'full') throw new Sqlite.SqliteError('database or disk is full', 'SQLITE_FULL');
      const result = real(...args);
      if (trouble) throw new Sqlite.SqliteError('disk I/O error', 'SQLITE_IOERR_FSYNC');
      return result;
    };
  };
}
