import { type ConnectOptions, connect, parseUrl } from '@colonnade/client';
import { formatAddress, PING_TIMEOUT_MS } from '@colonnade/protocol';
import { connectPostgres, disconnect, type Login, parseConnectionString, postgresLogin } from '@colonnade/sources';
import { PostgresPublisher } from '../postgres/postgres-publisher.ts';
import { ColonnadePublisher } from './colonnade-publisher.ts';
import { loginError, type OpenPublisher, type Publisher, publisherError } from './publisher.ts';

/** Such a URL may list several coordinators. */
const isOwnUrl = (connection: string): boolean => connection.startsWith('colonnade://');

function loginFor(connection: string): Login {
  return postgresLogin(parseConnectionString(connection), 'postgres');
}

/** Throws if the connection cannot be read. */
export function publisherName(connection: string): string {
  if (isOwnUrl(connection)) {
    const { user = 'admin', hosts, database = 'main' } = parseUrl(connection);
    return `${user}@${hosts.map(formatAddress)}/${database}`;
  }
  const login = loginFor(connection);
  return `${login.user}@${formatAddress(login)}/${login.database}`;
}

export function publisherOpener(unseal: (sealed: string) => string): OpenPublisher {
  return async (sealedConnection, signal) => {
    const connection = unseal(sealedConnection);
    const name = publisherName(connection);
    return open(connection, name, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      throw publisherError(name, error);
    });
  };
}

async function open(connection: string, name: string, signal: AbortSignal): Promise<Publisher> {
  const colonnade = async (options: ConnectOptions): Promise<Publisher> =>
    new ColonnadePublisher(name, await connect({ ...options, timeoutMs: PING_TIMEOUT_MS, signal }), signal);
  if (isOwnUrl(connection)) return colonnade({ url: connection });
  const login = loginFor(connection);
  const { client, isColonnade } = await connectPostgres(login, signal).catch(loginError);
  disconnect(client);
  if (!isColonnade) return PostgresPublisher.open(name, login, signal);
  const { host, port, user, password, database, sslmode } = login;
  const tls = !['disable', 'allow', 'prefer'].includes(sslmode);
  return colonnade({ hosts: [{ host, port }], user, password, database, tls });
}
