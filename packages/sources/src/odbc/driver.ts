// What a driver is told to reach a data source, and what its errors mean.
import { ColonnadeError } from '@colonnade/protocol';
import type { Login } from '../login.ts';
import type { Failure, Request } from './messages.ts';

export const isDataSourceName = (name: string): boolean => /^\w[\w .-]{0,31}$/.test(name);

/** Drivers do not agree on how to escape a brace or a semicolon, so a value with one could add an attribute. */
function attribute(name: string, value: string | undefined): string {
  if (!value) return '';
  if (!/[;{}\p{Cc}]/u.test(value)) return `;${name}=${/^[\w.@-]+$/.test(value) ? value : `{${value}}`}`;
  throw new ColonnadeError('22023', 'an ODBC user or password cannot have ; { } or a control character', {
    hint: "Put such a login in the data source's definition.",
  });
}

/** A login's `database` is the name of its data source. */
export function connectRequest({ database, user, password, connectTimeoutMs }: Login): Request {
  if (!isDataSourceName(database)) throw new ColonnadeError('HV00J', 'it needs the option "dsn"');
  const connectionString = `DSN=${database}${attribute('UID', user)}${attribute('PWD', password)}`;
  return { kind: 'connect', connectionString, loginTimeout: connectTimeoutMs / 1000 };
}

const CODES: readonly (readonly [RegExp, string])[] = [
  [/^28/, '08004'],
  [/^(IM|0800[1-4])/, '08001'],
  [/^(08|HYT)/, '08006'],
  [/^42S02/, '42P01'],
  [/^42S22/, '42703'],
];

export function odbcError({ message, state = '' }: Failure, otherwise: string): ColonnadeError {
  if (state === 'no package') {
    return new ColonnadeError('0A000', 'this node was installed without the package "odbc", which odbc_fdw needs', {
      detail: message.split('\n')[0],
      hint: "Install unixODBC with its headers (Debian's unixodbc-dev), and then install Colonnade again.",
    });
  }
  const hint = state === 'IM002' ? "The node's operator must define the data source in odbc.ini." : undefined;
  return new ColonnadeError(CODES.find(([pattern]) => pattern.test(state))?.[1] ?? otherwise, message, { hint });
}
