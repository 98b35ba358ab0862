import { existsSync } from 'node:fs';
import { ColonnadeError, inTurns, SHUTTING_DOWN } from '@colonnade/protocol';
import { isDeletedDatabase, replaceDatabase, syncPath } from '@colonnade/storage';
import { NO_CHECKPOINT } from '../copy/checkpoints.ts';
import { LOG_FORMAT, type LogContents, LogDatabase } from './log-database.ts';
import { type Found, isDamage, readInSteps } from './read-log.ts';

/** Keeps a log's file equal to what is in memory. A damaged one stays as it is until the next change, and is then set aside. */
export class LogDisk {
  readonly path: string;
  /** Completes "the commit log …". */
  damage: string | undefined;
  readonly #contents: () => LogContents;
  #format: number | undefined;
  #closed = false;
  #database: LogDatabase | undefined;

  constructor(path: string, { damage, format }: Pick<Found, 'damage' | 'format'>, contents: () => LogContents) {
    this.path = path;
    this.damage = damage;
    this.#format = format;
    this.#contents = contents;
    try {
      // A process that was killed may have left entries that it had yet to sync.
      if (existsSync(`${path}-wal`)) syncPath(`${path}-wal`);
    } catch (error) {
      this.syncFailed(error as Error);
    }
  }

  /** The system may have dropped what it could not write, and SQLite would never read what came after that. */
  syncFailed({ message }: Error): void {
    this.damage ??= `could not be synced (${message})`;
  }

  change<T>(work: (database: LogDatabase) => T): T {
    try {
      return work(this.#open());
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.damage ??= `is damaged (${error.message})`;
      return work(this.#open());
    }
  }

  /** Reads the file through, and notes any damage. */
  async verify(): Promise<void> {
    if (this.damage) return;
    this.change((database) => database.flush());
    const { checkpoint, links } = this.#contents();
    const expected = (links.at(-1) ?? checkpoint).chain;
    const found: Found = { checkpoint: NO_CHECKPOINT, links: [] };
    try {
      await inTurns(readInSteps(this.path, found));
    } catch (error) {
      // This release wrote it, so a later format's number is damage too.
      if ((found.format ?? 0) <= LOG_FORMAT) throw error;
      found.damage = `is damaged (it says that its format is ${found.format})`;
    }
    const same = (found.links.at(-1) ?? found.checkpoint).chain === expected;
    this.damage ??= found.damage ?? (same ? undefined : 'is not the one that this node wrote');
  }

  close(): void {
    this.#closed = true;
    this.#database?.close();
  }

  #open(): LogDatabase {
    if (this.#closed) throw new ColonnadeError(SHUTTING_DOWN, 'it has been closed');
    if (this.#database && isDeletedDatabase(this.path)) this.damage ??= 'is missing';
    if (this.damage) this.#renew();
    this.#database ??= new LogDatabase(this.path);
    if (this.#format !== LOG_FORMAT) this.#database.replace(this.#contents());
    this.#format = LOG_FORMAT;
    return this.#database;
  }

  #renew(): void {
    replaceDatabase(this.path, (fresh) => {
      const database = new LogDatabase(fresh);
      try {
        database.replace(this.#contents());
        database.flush();
      } finally {
        database.close();
      }
      this.#database?.close();
      this.#database = undefined;
    });
    [this.damage, this.#format] = [undefined, LOG_FORMAT];
  }
}
