// The SQLite file of an embedded log, as it is written. docs/formats.md describes it.
import { closeSync, openSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { checksumOf, type Link } from '../copy/chain.ts';
import type { Checkpoint } from '../copy/checkpoints.ts';

export const LOG_FORMAT = 2;
/** What the write-ahead log shrinks back to after a burst. */
const WAL_BYTES = 8 * 2 ** 20;
/** The log is read from memory, so SQLite needs only the pages that it is writing. */
const CACHE_PAGES = 256;
const PARTS = '(part INTEGER PRIMARY KEY, checksum TEXT NOT NULL, entry TEXT NOT NULL)';

export interface Marks {
  readonly term: number;
  readonly committed: number;
  readonly head: number;
}

export interface LogContents {
  readonly checkpoint: Checkpoint;
  readonly links: readonly Link[];
  readonly marks: Marks;
}

export const marksChecksum = ({ term, committed, head }: Marks): string => checksumOf(`${term}/${committed}/${head}`);

export const partChecksum = (index: number, count: number, text: string): string =>
  checksumOf(`${index}/${count}/${text}`);

/** Every change is on disk when its method returns, but for `writeUnsynced`. */
export class LogDatabase {
  readonly #database: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  readonly #transaction: (work: () => void) => void;
  #syncs = true;
  #writeAheadLog: number | undefined;

  constructor(path: string) {
    this.#database = new Sqlite(path);
    try {
      this.#transaction = this.#database.transaction((work: () => void) => work());
      this.#database.exec(
        `PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = ${WAL_BYTES};
         PRAGMA cache_size = ${CACHE_PAGES}`,
      );
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  /** In place of whatever it has, in whichever format. */
  replace({ checkpoint, links, marks }: LogContents): void {
    this.#atomically(() => {
      for (const table of ['entries', 'checkpoint', 'next_checkpoint', 'marks'])
        this.#database.exec(`DROP TABLE IF EXISTS ${table}`);
      this.#database.exec(`
        CREATE TABLE entries (version INTEGER PRIMARY KEY, checksum TEXT NOT NULL, entry TEXT NOT NULL);
        CREATE TABLE checkpoint ${PARTS};
        CREATE TABLE marks (term INTEGER NOT NULL, committed INTEGER NOT NULL, head INTEGER NOT NULL, checksum TEXT NOT NULL);
        INSERT INTO marks VALUES (0, 0, 0, '');
        PRAGMA user_version = ${LOG_FORMAT};
      `);
      for (const index of checkpoint.parts.keys()) this.#addPart('checkpoint', checkpoint, index);
      this.#addEntries(links, marks);
    });
  }

  /** Whatever a write that failed may have left beyond the head goes too. */
  write(links: readonly Link[], marks: Marks): void {
    this.#atomically(() => this.#addEntries(links, marks));
  }

  /** As `write`. It is on disk once the caller has synced the file whose descriptor this gives. */
  writeUnsynced(links: readonly Link[], marks: Marks): number {
    this.#atomically(() => this.#addEntries(links, marks), false);
    // SQLite holds no lock on this file, which closing a second descriptor would drop.
    this.#writeAheadLog ??= openSync(`${this.#database.name}-wal`, 'r+');
    return this.#writeAheadLog;
  }

  /** Writes one part of the next checkpoint, so that a large one holds nothing up. */
  stage(checkpoint: Checkpoint, index: number): void {
    this.#atomically(() => {
      if (index === 0)
        this.#database.exec(`DROP TABLE IF EXISTS next_checkpoint; CREATE TABLE next_checkpoint ${PARTS}`);
      this.#addPart('next_checkpoint', checkpoint, index);
    });
  }

  /** Puts the staged checkpoint in place of the entries that it covers. */
  rebase(base: number, marks: Marks): void {
    this.#atomically(() => {
      this.#database.exec('DROP TABLE checkpoint; ALTER TABLE next_checkpoint RENAME TO checkpoint');
      this.#run('DELETE FROM entries WHERE version <= ?', base);
      this.#addEntries([], marks);
    });
  }

  /** Leaves nothing in the write-ahead log, whose own checksums SQLite reads only after a crash. */
  flush(): void {
    this.#database.pragma('wal_checkpoint(TRUNCATE)');
  }

  /** Leaves nothing of what has been deleted in its files. */
  vacuum(): void {
    this.#database.exec('VACUUM');
    this.flush();
  }

  close(): void {
    if (this.#writeAheadLog !== undefined) closeSync(this.#writeAheadLog);
    this.#writeAheadLog = undefined;
    this.#database.close();
  }

  #addEntries(links: readonly Link[], marks: Marks): void {
    this.#run('DELETE FROM entries WHERE version > ?', marks.head - links.length);
    for (const { version, checksum, text } of links)
      this.#run('INSERT INTO entries VALUES (?, ?, ?)', version, checksum, text);
    const { term, committed, head } = marks;
    const sql = 'UPDATE marks SET term = ?, committed = ?, head = ?, checksum = ?';
    this.#run(sql, term, committed, head, marksChecksum(marks));
  }

  #addPart(table: string, { parts }: Checkpoint, index: number): void {
    const text = parts[index] ?? '';
    this.#run(`INSERT INTO ${table} VALUES (?, ?, ?)`, index, partChecksum(index, parts.length, text), text);
  }

  /** NORMAL leaves out only the sync at the commit. SQLite still syncs whenever it empties or restarts its write-ahead log. */
  #atomically(work: () => void, syncs = true): void {
    if (syncs !== this.#syncs) this.#database.pragma(`synchronous = ${syncs ? 'FULL' : 'NORMAL'}`);
    this.#syncs = syncs;
    this.#transaction(work);
  }

  #run(sql: string, ...parameters: unknown[]): void {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    statement.run(...parameters);
  }
}
