// What to do with a SQLite database that is damaged. The segment store and the commit log each have one.
import { existsSync, linkSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { makeDirectory, syncPath } from './files.ts';

const DAMAGED = '.damaged-';
/** These are the machine's troubles, and say nothing of the file. */
const PASSING = /^SQLITE_(BUSY|FULL|CANTOPEN|PERM|IOERR(?!_READ|_SHORT_READ))/;

export const REMEDY_FOR_DATABASE =
  'move it and its -wal file away, keep them, and start the node. It takes what other nodes have a copy of.';

/** The statements that are run are right, so even "no such table" means that the file is not. */
export function isDamagedDatabase(error: unknown): error is Error {
  return error instanceof Sqlite.SqliteError && !PASSING.test(error.code);
}

/** SQLite goes on using files that have been deleted, and all that it wrote to them would end with the process. */
export function isDeletedDatabase(path: string): boolean {
  return !existsSync(path) || !existsSync(`${path}-wal`);
}

/** `write` makes and closes a database at the path that it is given, and closes the old one. That is kept beside it. */
export function replaceDatabase(path: string, write: (fresh: string) => void): void {
  const fresh = `${path}.partial`;
  makeDirectory(dirname(path));
  for (const suffix of ['', '-wal', '-shm', '-journal']) rmSync(fresh + suffix, { force: true });
  write(fresh);
  syncPath(fresh);
  const aside = `${path}${DAMAGED}${Date.now()}`;
  if (existsSync(path) && !existsSync(aside)) {
    linkSync(path, aside);
    if (existsSync(`${path}-wal`)) renameSync(`${path}-wal`, `${aside}-wal`);
  }
  for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
  // The old write-ahead log must never be found beside the new file.
  syncPath(dirname(path));
  renameSync(fresh, path);
  syncPath(dirname(path));
}

/** Those that `replaceDatabase` has kept. */
export function damagedCopiesOf(path: string): string[] {
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
  const kept = names.filter((name) => name.startsWith(basename(path) + DAMAGED) && /\d$/.test(name));
  return kept.map((name) => join(dirname(path), name));
}
