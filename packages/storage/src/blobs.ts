import { ColonnadeError, checkFormat, toColonnadeError } from '@colonnade/protocol';
import Database from 'better-sqlite3';
import { isDamagedDatabase, isDeletedDatabase, REMEDY_FOR_DATABASE, replaceDatabase } from './sqlite-files.ts';

/** The version of the whole store: this database, and the folder beside it. */
const FORMAT = 1;
/** What the write-ahead log shrinks back to after a burst. */
const WAL_BYTES = 8 * 1024 * 1024;

const SCHEMA = `
  PRAGMA auto_vacuum = FULL;
  PRAGMA journal_mode = WAL;
  CREATE TABLE IF NOT EXISTS segments (id TEXT PRIMARY KEY, written_at INTEGER NOT NULL, bytes BLOB NOT NULL);
  PRAGMA user_version = ${FORMAT}`;

type Statements = Record<'put' | 'get' | 'has' | 'ids' | 'before' | 'remove', Database.Statement>;

interface Open {
  readonly database: Database.Database;
  readonly statements: Statements;
}

/** Small segments, in one SQLite file. If that is damaged, those that can still be read go on in a new one. */
export class Blobs {
  readonly path: string;
  private open: Open | undefined;
  private closed = false;
  private group:
    | { readonly changes: ((statements: Statements) => void)[]; readonly committed: Promise<void> }
    | undefined;

  constructor(path: string) {
    this.path = path;
    // A damaged index may raise no error: it lists a segment that a search does not find, so repair would never bring it.
    this.use(({ database }) => {
      const verdict = database.pragma('integrity_check(1)', { simple: true });
      if (verdict !== 'ok') throw new Database.SqliteError(String(verdict), 'SQLITE_CORRUPT');
    });
  }

  get(id: string): Buffer | undefined {
    // Damage can give a value another type, which the segment's checksum then shows.
    const bytes = this.use(({ statements }) => statements.get.get(id));
    return bytes === undefined || bytes instanceof Buffer ? bytes : Buffer.from(String(bytes));
  }

  has(id: string): boolean {
    return this.use(({ statements }) => statements.has.get(id) !== undefined);
  }

  ids(): string[] {
    this.keepOnDisk();
    return this.use(({ statements }) => statements.ids.all().map(String));
  }

  /** `time` is in milliseconds since 1970. */
  writtenBefore(time: number): string[] {
    return this.use(({ statements }) => statements.before.all(time).map(String));
  }

  put(id: string, bytes: Uint8Array): Promise<void> {
    return this.commit(({ put }) => put.run(id, Date.now(), bytes));
  }

  remove(ids: readonly string[]): Promise<void> {
    return this.commit(({ remove }) => {
      for (const id of ids) remove.run(id);
    });
  }

  /** Free pages are cut off the file, and deleted bytes within a page are zeroed. So only the write-ahead log still has any. */
  flush(): void {
    this.use(({ database }) => database.pragma('wal_checkpoint(TRUNCATE)'));
  }

  close(): void {
    this.closed = true;
    this.open?.database.close();
  }

  /** The changes of one turn of the event loop share a transaction, and so one fsync. */
  private commit(change: (statements: Statements) => void): Promise<void> {
    this.group ??= { changes: [], committed: new Promise(setImmediate).then(() => this.commitGroup()) };
    this.group.changes.push(change);
    return this.group.committed;
  }

  private commitGroup(): void {
    const changes = this.group?.changes ?? [];
    this.group = undefined;
    this.keepOnDisk();
    this.use(({ database, statements }) =>
      database.transaction(() => {
        for (const change of changes) change(statements);
      })(),
    );
  }

  private keepOnDisk(): void {
    if (!this.closed && this.open && isDeletedDatabase(this.path)) this.salvage();
  }

  private use<T>(work: (open: Open) => T): T {
    const attempt = (): T => {
      this.open ??= openDatabase(this.path);
      return work(this.open);
    };
    try {
      return attempt();
    } catch (error) {
      if (!isDamagedDatabase(error)) throw storeError(error, this.path);
    }
    try {
      this.salvage();
      return attempt();
    } catch (error) {
      throw storeError(error, this.path);
    }
  }

  private salvage(): void {
    replaceDatabase(this.path, (fresh) => {
      const old = this.open?.database ?? new Database(this.path, { readonly: true });
      const { database, statements } = openDatabase(fresh);
      try {
        database.transaction(() => {
          for (const row of readableRows(old)) statements.put.run(...row);
        })();
        database.pragma('wal_checkpoint(TRUNCATE)');
      } finally {
        database.close();
      }
      old.close();
      this.open = undefined;
    });
  }
}

/** Either the table or its index may be what is damaged, so the rows that either leads to are tried, one by one. */
function* readableRows(database: Database.Database): Generator<unknown[]> {
  const readable = (sql: string, ...parameters: unknown[]): unknown[][] => {
    const rows: unknown[][] = [];
    try {
      for (const row of database
        .prepare<unknown[], unknown[]>(sql)
        .raw()
        .iterate(...parameters))
        rows.push(row);
    } catch (error) {
      if (!isDamagedDatabase(error)) throw error;
    }
    return rows;
  };
  const orders = ['NOT INDEXED ORDER BY rowid', 'NOT INDEXED ORDER BY rowid DESC', 'ORDER BY id', 'ORDER BY id DESC'];
  for (const rowid of new Set(orders.flatMap((order) => readable(`SELECT rowid FROM segments ${order}`).flat())))
    yield* readable('SELECT * FROM segments WHERE rowid = ?', rowid).filter(
      (row) => row.length === 3 && !row.includes(null),
    );
}

function openDatabase(path: string): Open {
  const database = new Database(path);
  try {
    const format = Number(database.pragma('user_version', { simple: true }));
    checkFormat(`segment store ${path}`, format, FORMAT, REMEDY_FOR_DATABASE);
    database.exec(`PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = ${WAL_BYTES}`);
    if (format === 0) database.exec(SCHEMA);
    // The first read makes the write-ahead log.
    database.exec('PRAGMA journal_mode = WAL; PRAGMA user_version');
    return { database, statements: statementsOf(database) };
  } catch (error) {
    database.close();
    throw error;
  }
}

function statementsOf(database: Database.Database): Statements {
  return {
    put: database.prepare('INSERT OR REPLACE INTO segments VALUES (?, ?, ?)'),
    get: database.prepare('SELECT bytes FROM segments WHERE id = ?').pluck(),
    has: database.prepare('SELECT 1 FROM segments WHERE id = ?'),
    ids: database.prepare('SELECT id FROM segments').pluck(),
    before: database.prepare('SELECT id FROM segments WHERE written_at < ?').pluck(),
    remove: database.prepare('DELETE FROM segments WHERE id = ?'),
  };
}

function storeError(cause: unknown, path: string): unknown {
  if (!(cause instanceof Database.SqliteError)) return cause;
  const { code } = toColonnadeError(cause);
  return new ColonnadeError(code, `segment store ${path}: ${cause.message}`, { cause });
}
