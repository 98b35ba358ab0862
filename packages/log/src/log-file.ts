import { type Entry, encodeEntry } from '@colonnade/catalog';
import { checkFormat } from '@colonnade/protocol';
import Sqlite from 'better-sqlite3';

const LOG_FORMAT = 1;
/** About as much as one read gives, and so one message carries. */
const PAGE_BYTES = 2 ** 20;

/** One node's copy of the log. Every change is on disk when its method returns. */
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
    return this.#value<number>('SELECT max(version) FROM entries') ?? 0;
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
    return this.#value<string>('SELECT transaction_id FROM entries WHERE version = ?', version) ?? '';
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

  #create(): void {
    this.#database.exec(`
      BEGIN;
      CREATE TABLE entries (version INTEGER PRIMARY KEY, transaction_id TEXT NOT NULL UNIQUE, entry TEXT NOT NULL);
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
