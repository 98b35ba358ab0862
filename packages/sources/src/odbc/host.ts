// The program that runs a driver for a node, one connection at a time. A driver's calls block, and may hang or crash.
import { createRequire } from 'node:module';
import { BUFFER_BYTES, type Cell, type Failure, type Reply, type Request, type Rows } from './messages.ts';

const ROWS_PER_FETCH = 128;
/** A driver forgets a cancel that comes before its statement begins, so it is repeated. */
const CANCEL_INTERVAL_MS = 200;
const NONE: Rows = { rows: [], described: [] };

// What we use of IBM's `odbc`, which an installation may lack.
type Result = Cell[][] & { readonly columns: Rows['described'] };
interface Cursor {
  fetch(): Promise<Result>;
  close(): Promise<void>;
}
interface Connection {
  query(sql: string): Promise<Result>;
  query(
    sql: string,
    options: { cursor: true; fetchSize: 1; timeout: number; initialBufferSize: number },
  ): Promise<Cursor>;
  columns(catalog: null, schema: string, table: string, column: null): Promise<Result>;
  cancel(): Promise<void>;
  close(): Promise<void>;
}
interface Library {
  connect(options: { connectionString: string; loginTimeout: number; fetchArray: true }): Promise<Connection>;
}

let connection: Connection | undefined;
let cursor: Cursor | undefined;
let running: Promise<unknown> = Promise.resolve();

function library(): Library {
  try {
    return createRequire(import.meta.url)('odbc') as Library;
  } catch (error) {
    throw Object.assign(error as Error, { odbcErrors: [{ state: 'no package', message: (error as Error).message }] });
  }
}

const rowsOf = (result: Result | undefined): Rows => ({ rows: [...(result ?? [])], described: result?.columns ?? [] });

async function carryOut(request: Request): Promise<Rows> {
  if (request.kind === 'close') return close();
  if (request.kind === 'connect') {
    const { connectionString, loginTimeout } = request;
    connection = await library().connect({ connectionString, loginTimeout, fetchArray: true });
    return NONE;
  }
  if (!connection) throw new Error('There is no connection.');
  if (request.kind === 'query') return rowsOf(await connection.query(request.sql));
  if (request.kind === 'columns') return rowsOf(await connection.columns(null, request.schema, request.table, null));
  if (request.kind === 'fetch') return fetchSome();
  const options = { cursor: true, fetchSize: 1, timeout: request.timeout, initialBufferSize: BUFFER_BYTES } as const;
  cursor = await connection.query(request.sql, options);
  return NONE;
}

/**
 * The library is asked for one row at a time. Asked for more, it leaves out a row that has an error, and with
 * MariaDB's driver it ends the result after the first fetch. Nor is it believed when it says that no row is left.
 */
async function fetchSome(): Promise<Rows> {
  const rows: Cell[][] = [];
  let described: Rows['described'] = [];
  while (cursor && rows.length < ROWS_PER_FETCH) {
    const { 0: row, columns } = await cursor.fetch();
    if (row) {
      rows.push(row);
      described = columns;
    } else await closeCursor();
  }
  return { rows, described };
}

async function closeCursor(): Promise<void> {
  const open = cursor;
  cursor = undefined;
  await open?.close();
}

async function close(): Promise<Rows> {
  const cancel = (): void => void connection?.cancel().catch(() => {});
  const timer = setInterval(cancel, CANCEL_INTERVAL_MS);
  cancel();
  await running;
  clearInterval(timer);
  await closeCursor();
  await connection?.close();
  connection = undefined;
  return NONE;
}

function failureOf({ message, odbcErrors }: Error & { odbcErrors?: Failure[] }): Failure {
  return { message: odbcErrors?.[0]?.message ?? message, state: odbcErrors?.[0]?.state };
}

process.on('message', (request: Request) => {
  running = carryOut(request)
    .catch(failureOf)
    .then((outcome) => process.send?.({ kind: request.kind, ...outcome } satisfies Reply));
});
// An ordinary exit would wait for a call that hangs.
for (const event of ['disconnect', 'error']) process.on(event, () => process.kill(process.pid, 'SIGKILL'));
