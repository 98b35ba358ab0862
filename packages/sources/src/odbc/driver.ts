// IBM's `odbc`, which an installation may lack.
import { createRequire } from 'node:module';
import { ColonnadeError } from '@colonnade/protocol';
import type { Login } from '../login.ts';

export type Cell = string | number | bigint | ArrayBuffer | null;
export type Rows = Cell[][] & {
  readonly columns: readonly { readonly dataType: number; readonly columnSize: number }[];
};

export interface Cursor {
  fetch(): Promise<Rows>;
  close(): Promise<void>;
}

export interface DriverConnection {
  query(sql: string): Promise<Rows>;
  query(
    sql: string,
    options: { cursor: true; fetchSize: 1; timeout: number; initialBufferSize: number },
  ): Promise<Cursor>;
  columns(catalog: null, schema: string, table: string, column: null): Promise<Rows>;
  close(): Promise<void>;
}

interface Driver {
  connect(options: { connectionString: string; loginTimeout: number; fetchArray: true }): Promise<DriverConnection>;
}

export const isDataSourceName = (name: string): boolean => /^\w[\w .-]{0,31}$/.test(name);

function driver(): Driver {
  try {
    return createRequire(import.meta.url)('odbc') as Driver;
  } catch (error) {
    throw new ColonnadeError('0A000', 'this node was installed without the package "odbc", which odbc_fdw needs', {
      detail: (error as Error).message.split('\n')[0],
      hint: "Install unixODBC with its headers (Debian's unixodbc-dev), and then install Colonnade again.",
    });
  }
}

/** Drivers do not agree on how to escape a brace or a semicolon, so a value with one could add an attribute. */
function attribute(name: string, value: string | undefined): string {
  if (!value) return '';
  if (!/[;{}\p{Cc}]/u.test(value)) return `;${name}=${/^[\w.@-]+$/.test(value) ? value : `{${value}}`}`;
  throw new ColonnadeError('22023', 'an ODBC user or password cannot have ; { } or a control character', {
    hint: "Put such a login in the data source's definition.",
  });
}

/** A login's `database` is the name of its data source. */
export function connect({ database, user, password, connectTimeoutMs }: Login): Promise<DriverConnection> {
  if (!isDataSourceName(database)) throw new ColonnadeError('HV00J', 'it needs the option "dsn"');
  const connectionString = `DSN=${database}${attribute('UID', user)}${attribute('PWD', password)}`;
  return driver().connect({ connectionString, loginTimeout: connectTimeoutMs / 1000, fetchArray: true });
}

const CODES: readonly (readonly [RegExp, string])[] = [
  [/^28/, '08004'],
  [/^(IM|0800[1-4])/, '08001'],
  [/^(08|HYT)/, '08006'],
  [/^42S02/, '42P01'],
  [/^42S22/, '42703'],
];

export function odbcError(error: unknown, otherwise: string): ColonnadeError {
  if (error instanceof ColonnadeError) return error;
  const { message, odbcErrors } = error as Error & { odbcErrors?: { state: string; message: string }[] };
  const [first] = odbcErrors ?? [];
  const code = CODES.find(([pattern]) => pattern.test(first?.state ?? ''))?.[1] ?? otherwise;
  const hint = first?.state === 'IM002' ? "The node's operator must define the data source in odbc.ini." : undefined;
  return new ColonnadeError(code, first?.message ?? message, { hint });
}
