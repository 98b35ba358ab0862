import { type ClusterState, decodeEntry, EMPTY_STATE, type Entry, encodeEntry, fold } from '@colonnade/catalog';
import { ColonnadeError, checkFormat, type node, present } from '@colonnade/protocol';
import Sqlite from 'better-sqlite3';
import { checkpointOf, PAGE_BYTES } from './checkpoints.ts';

const LOG_FORMAT = 1;

/** One node's copy of the log: a checkpoint, if there is one, and the entries after it. Every change is on disk when its method returns. */
export class LogFile {
  readonly #database: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(path: string) {
    this.#database = new Sqlite(path);
    try {
      const format = this.#database.pragma('user_version', { simple: true }) as number;
      checkFormat(`the commit log ${path}`, format, LOG_FORMAT);
      this.#database.pragma('journal_mode = WAL');
      this.#database.pragma('synchronous = FULL');
      if (format === 0) this.#create();
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  get head(): number {
    return this.#value<number>('SELECT max(version) FROM entries') ?? this.base;
  }

  /** The version of the checkpoint, or 0. */
  get base(): number {
    return this.#value<number>('SELECT version FROM checkpoint LIMIT 1') ?? 0;
  }

  get term(): number {
    return this.#value<number>('SELECT term FROM term') ?? 0;
  }

  set term(term: number) {
    this.#statement('UPDATE term SET term = ?').run(term);
  }

  versionOf(transaction: string): number | undefined {
    return this.#value('SELECT version FROM entries WHERE transaction_id = ?', transaction);
  }

  transactionAt(version: number): string {
    const table = version === this.base ? 'checkpoint' : 'entries';
    return this.#value<string>(`SELECT transaction_id FROM ${table} WHERE version = ?`, version) ?? '';
  }

  checkpointPart(wanted: number): node.CheckpointPart {
    const count = present(this.#value<number>('SELECT count(*) FROM checkpoint'));
    const index = wanted < count ? wanted : 0;
    return { index, count, entry: present(this.#value('SELECT entry FROM checkpoint WHERE part = ?', index)) };
  }

  stateAt(version: number): ClusterState {
    const parts = this.#statement('SELECT entry FROM checkpoint ORDER BY part').pluck().all() as string[];
    let state = fold(EMPTY_STATE, parts.map(decodeEntry));
    while (state.version < version) {
      const page = this.after(state.version)
        .slice(0, version - state.version)
        .map(decodeEntry);
      if (page[0]?.version !== state.version + 1)
        throw new ColonnadeError('XX001', `the commit log lacks entry ${state.version + 1}`);
      state = fold(state, page);
    }
    return state;
  }

  /** Folds the entries up to a version into the checkpoint. */
  trim(version: number): void {
    const transaction = this.transactionAt(version);
    this.#replaceCheckpoint({ version, transaction }, checkpointOf(this.stateAt(version), transaction), version);
  }

  /** Takes another node's checkpoint in place of all that is here. */
  install(parts: readonly Entry[]): void {
    this.#replaceCheckpoint(present(parts[0]), parts.map(encodeEntry), this.head);
  }

  /** The next page of entries, encoded. */
  after(version: number): string[] {
    const page: string[] = [];
    let bytes = 0;
    const entries = this.#statement('SELECT entry FROM entries WHERE version > ? ORDER BY version').pluck();
    for (const entry of entries.iterate(version) as Iterable<string>) {
      page.push(entry);
      bytes += entry.length;
      if (bytes >= PAGE_BYTES) break;
    }
    return page;
  }

  /** Writes consecutive entries, in place of any that the file has from the first one's version on. */
  write(entries: readonly Entry[]): void {
    const [first] = entries;
    if (!first) return;
    this.#database.transaction(() => {
      this.#statement('DELETE FROM entries WHERE version >= ?').run(first.version);
      const insert = this.#statement('INSERT INTO entries VALUES (?, ?, ?)');
      for (const entry of entries) insert.run(entry.version, entry.transaction, encodeEntry(entry));
    })();
  }

  close(): void {
    this.#database.close();
  }

  #replaceCheckpoint(
    { version, transaction }: Omit<Entry, 'actions'>,
    parts: readonly string[],
    dropUpTo: number,
  ): void {
    this.#database.transaction(() => {
      this.#statement('DELETE FROM checkpoint').run();
      this.#statement('DELETE FROM entries WHERE version <= ?').run(dropUpTo);
      const insert = this.#statement('INSERT INTO checkpoint VALUES (?, ?, ?, ?)');
      for (const [index, part] of parts.entries()) insert.run(index, version, transaction, part);
    })();
  }

  #create(): void {
    this.#database.exec(`
      BEGIN;
      CREATE TABLE entries (version INTEGER PRIMARY KEY, transaction_id TEXT NOT NULL UNIQUE, entry TEXT NOT NULL);
      CREATE TABLE checkpoint (part INTEGER PRIMARY KEY, version INTEGER, transaction_id TEXT, entry TEXT);
      CREATE TABLE term (term INTEGER NOT NULL);
      INSERT INTO term VALUES (0);
      PRAGMA user_version = ${LOG_FORMAT};
      COMMIT;
    `);
  }

  #value<T>(sql: string, ...parameters: unknown[]): T | undefined {
    return (this.#statement(sql)
      .pluck()
      .get(...parameters) ?? undefined) as T | undefined;
  }

  #statement(sql: string): Sqlite.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
