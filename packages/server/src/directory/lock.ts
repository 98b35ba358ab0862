// The daemon holds an exclusive SQLite lock, which the system releases however the process ends.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import Sqlite from 'better-sqlite3';
import type { NodeDirectory } from './node-directory.ts';

const isBusy = (error: unknown): boolean => error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY';

/** Gives a function that releases the lock. */
export function lockFile(path: string, busy: () => ColonnadeError): () => void {
  // The wait covers another command's look at the lock.
  const lock = new Sqlite(path, { timeout: 500 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    throw isBusy(error) ? busy() : error;
  }
  return () => lock.close();
}

export function lockDirectory(directory: NodeDirectory): () => void {
  const unlock = lockFile(directory.file('lock'), () => alreadyRunning(directory));
  const pid = directory.file('pid');
  const release = (): void => {
    rmSync(pid, { force: true });
    unlock();
  };
  try {
    writeFileSync(pid, `${process.pid}\n`);
  } catch (cause) {
    release();
    // It is the first write of a start, and so the one that meets a full disk.
    const { code, message } = toColonnadeError(cause);
    const hint = code === '53100' ? "Make room on that disk, but delete none of the node's own files." : undefined;
    throw new ColonnadeError(code, `could not write ${pid}: ${message}`, { cause, hint });
  }
  return release;
}

export function isRunning(directory: NodeDirectory): boolean {
  if (!existsSync(directory.file('lock'))) return false;
  const lock = new Sqlite(directory.file('lock'), { readonly: true, timeout: 0 });
  try {
    lock.pragma('user_version');
    return false;
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    lock.close();
  }
}

/** The daemon's process id, if it is running. */
export function runningPid(directory: NodeDirectory): number | undefined {
  const path = directory.file('pid');
  return (isRunning(directory) && existsSync(path) && Number(readFileSync(path, 'utf8'))) || undefined;
}

export function alreadyRunning(directory: NodeDirectory): ColonnadeError {
  return new ColonnadeError(
    '55006',
    `a daemon is already running in ${directory.path} (process ${runningPid(directory)})`,
  );
}
