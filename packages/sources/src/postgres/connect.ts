import { createConnection, type Socket } from 'node:net';
import { abortable, ColonnadeError, formatAddress, hasCode } from '@colonnade/protocol';
import pg from 'pg';
import { type Login, tlsOptions } from '../login.ts';
import type { SslMode } from '../options.ts';

/** Whether each attempt uses TLS. */
const ATTEMPTS: Partial<Record<SslMode, readonly boolean[]>> = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
};
const NO_TLS = 'The server does not support SSL connections';
const CANCEL_REQUEST = 80_877_102;
const KEEPALIVE_MS = 30_000;
const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

export interface PostgresConnection {
  /** It gives every value as text. A lost connection fails its queries, and makes it emit `end`. */
  readonly client: pg.Client;
  /** Whether the server is Colonnade, which then serves gRPC on the same port. */
  readonly isColonnade: boolean;
  /** Whether a pooler, such as pgbouncer, is in between. Known only for a connection of our own pool. */
  readonly isPooled?: boolean;
}

interface BackendKey {
  readonly processID: number;
  readonly secretKey: number;
}

/** What PostgreSQL said keeps its SQLSTATE. Any other failure is one of the connection. */
export function postgresError(error: unknown): ColonnadeError {
  if (error instanceof ColonnadeError) return error;
  if (error instanceof pg.DatabaseError)
    return new ColonnadeError(error.code ?? 'XX000', error.message, { detail: error.detail, hint: error.hint });
  const { message, code } = error as NodeJS.ErrnoException;
  return new ColonnadeError('08006', message || String(code), { cause: error });
}

/** Fails with 08001 if the server cannot be reached in time, and with 08004 if it refuses the login. */
export async function connectPostgres(
  login: Login,
  signal: AbortSignal,
  extra: pg.ClientConfig & { readonly replication?: 'database' } = {},
): Promise<PostgresConnection> {
  const [first = true, second] = ATTEMPTS[login.sslmode] ?? [];
  try {
    return await attempt(login, first, signal, extra).catch((error: unknown) => {
      const refused = postgresError(error);
      if (second === undefined || !(refused.message === NO_TLS || hasCode(refused, '28000'))) throw error;
      return attempt(login, second, signal, extra);
    });
  } catch (error) {
    signal.throwIfAborted();
    const { code, message, detail, hint } = postgresError(error);
    const failure = `cannot connect to ${formatAddress(login)}: ${message}`;
    throw new ColonnadeError(code === '08006' ? '08001' : '08004', failure, { detail, hint, cause: error });
  }
}

async function attempt(
  login: Login,
  tls: boolean,
  signal: AbortSignal,
  extra: pg.ClientConfig,
): Promise<PostgresConnection> {
  const { host, port, database, user, password } = login;
  const client = new pg.Client({
    ...{ host, port, database, user },
    // Given as a function, so that the driver never looks in the node's environment or home for one.
    password: () => password ?? Promise.reject(new ColonnadeError('28P01', `user "${user}" needs a password`)),
    ssl: tls && tlsOptions(login),
    enableChannelBinding: true,
    connectionTimeoutMillis: login.connectTimeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEPALIVE_MS,
    application_name: 'colonnade',
    types: AS_TEXT,
    ...extra,
  });
  let isColonnade = false;
  client.on('error', () => disconnect(client));
  client.connection.on('parameterStatus', ({ parameterName, parameterValue }) => {
    isColonnade ||= parameterName === 'server_version' && /colonnade/i.test(parameterValue);
  });
  await abortable(client.connect(), signal).catch((error: unknown) => {
    disconnect(client);
    throw error;
  });
  return { client, isColonnade };
}

/** Closes at once, whatever the server is doing. */
export function disconnect(client: pg.Client): void {
  client.connection.stream.destroy();
}

export const bytesRead = (client: pg.Client): number => (client.connection.stream as Socket).bytesRead;

/** What the server said at login that a request to cancel must give. */
export const keyOf = (client: pg.Client): BackendKey => client as pg.Client & BackendKey;

/** Stops the query, and then closes: a pooler passes a request on only for a client that it still has. */
export function abandon(login: Login, client: pg.Client): void {
  const socket = client.connection.stream as Socket;
  if (socket.destroyed) return;
  socket.unref();
  void cancelQuery(login, client).then(() => disconnect(client));
}

/** A closed connection alone would leave the query running until it next had rows to send. */
export function cancelQuery(login: Login, client: pg.Client): Promise<void> {
  const { processID, secretKey } = keyOf(client);
  const request = Buffer.alloc(16);
  for (const [at, field] of [request.length, CANCEL_REQUEST, processID, secretKey].entries())
    request.writeInt32BE(field, 4 * at);
  const socket = createConnection({ host: login.host, port: login.port, timeout: login.connectTimeoutMs });
  for (const event of ['error', 'timeout']) socket.on(event, () => socket.destroy());
  // The server closes it. pgbouncer would drop a request whose sender had.
  socket.resume().unref().write(request);
  return new Promise((resolve) => socket.once('close', () => resolve()));
}
