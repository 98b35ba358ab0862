import { abortable, ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Login } from '../login.ts';
import { type Cell, type Cursor, connect, type DriverConnection, odbcError, type Rows } from './driver.ts';

/** Each call blocks one of Node's four threads for files and names, which the rest of the node needs too. */
const MOST_CALLS = 2;
const ROWS_PER_TURN = 128;
/** The library loses the rest of a row whose long value just fills its buffer, so that has an unlikely size. */
const BUFFER_BYTES = 1_000_003;

interface Fetched {
  readonly rows: readonly Cell[][];
  readonly described: Rows['columns'];
}

async function fetchSome(cursor: Cursor): Promise<Fetched> {
  const rows: Cell[][] = [];
  for (;;) {
    const { 0: row, columns } = await cursor.fetch();
    if (row?.some((cell) => cell instanceof ArrayBuffer && cell.byteLength === BUFFER_BYTES))
      throw unsupported(`reading a value of exactly ${BUFFER_BYTES} bytes through ODBC`);
    if (!row || rows.push(row) === ROWS_PER_TURN) return { rows, described: columns };
  }
}

/** Lets a few calls of drivers run at once, in the order of their arrival. */
export class CallQueue {
  readonly #waiting: (() => void)[] = [];
  #running = 0;

  async run<T>(call: () => Promise<T>): Promise<T> {
    if (this.#running < MOST_CALLS) this.#running++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await call();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running--;
    }
  }
}

/**
 * A call that is given up runs on, and the connection is closed after it. To cancel it would block the node's own
 * thread for as long as the driver takes.
 */
export class OdbcConnection {
  readonly #login: Login;
  readonly #queue: CallQueue;
  #driver: DriverConnection | undefined;
  #cursor: Cursor | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(login: Login, queue: CallQueue) {
    this.#login = login;
    this.#queue = queue;
  }

  ask<T>(call: (driver: DriverConnection) => Promise<T>, signal: AbortSignal): Promise<T> {
    const work = async (): Promise<T> => {
      signal.throwIfAborted();
      if (this.#closed) throw new ColonnadeError('08006', 'the connection has been closed');
      const driver: DriverConnection =
        this.#driver ?? (await connect(this.#login).catch<never>((error) => Promise.reject(odbcError(error, '08001'))));
      this.#driver = driver;
      return call(driver).catch((error) => Promise.reject(odbcError(error, 'HV000')));
    };
    const done = this.#last.then(() => this.#queue.run(work));
    this.#last = done.catch(() => {});
    const { readTimeoutMs } = this.#login;
    return new Promise((resolve, reject) => {
      const hung = (): void => reject(new ColonnadeError('08006', `it has sent nothing for ${readTimeoutMs / 1000} s`));
      const timer = setTimeout(hung, readTimeoutMs);
      abortable(done, signal)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  /**
   * The library is asked for one row at a time. Asked for more, it leaves out a row that has an error, and with
   * MariaDB's driver it ends the result after the first fetch. Nor is it believed when it says that no row is left.
   */
  async *rows(sql: string, signal: AbortSignal): AsyncGenerator<Fetched> {
    const timeout = this.#login.readTimeoutMs / 1000;
    const cursor = await this.ask(async (driver) => {
      this.#cursor = await driver.query(sql, { cursor: true, fetchSize: 1, timeout, initialBufferSize: BUFFER_BYTES });
      return this.#cursor;
    }, signal);
    for (let isLast = false; !isLast; ) {
      const fetched = await this.ask(() => fetchSome(cursor), signal);
      isLast = fetched.rows.length < ROWS_PER_TURN;
      yield fetched;
    }
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    const end = async (): Promise<void> => {
      await this.#cursor?.close().catch(() => {});
      await this.#driver?.close();
    };
    this.#last.then(() => this.#queue.run(end)).catch(() => {});
  }
}
