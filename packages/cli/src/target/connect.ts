import { isIPv6 } from 'node:net';
import { type ConnectOptions, connect, type Database, type ParsedUrl, parseUrl } from '@colonnade/client';
import { ColonnadeError, parseAddress } from '@colonnade/protocol';
import { report } from '../output/streams.ts';
import { askPassword } from './password-prompt.ts';

interface Place extends ParsedUrl {
  /** The login is a secret from a node's directory, and not a password that the user knows. */
  readonly local?: boolean;
}

export async function connectTo(options: TargetOptions, overrides: ConnectOptions): Promise<Connection> {
  const place = await findPlace(options);
  const user = options.user ?? place.user ?? 'admin';
  const known = user === (place.user ?? 'admin') && !prefersPassword(options, place) ? place.password : undefined;
  const password = known ?? (process.env.COLONNADE_PASSWORD || (await askPassword(user)));
  if (place.schema) throw new ColonnadeError('22023', 'invalid URL: its path goes on after the database');
  const db = await connect({
    hosts: place.hosts,
    tls: place.tls,
    database: options.database ?? place.database,
    user,
    password,
    onNotice: (notice) => report(`NOTICE: ${notice}`),
    ...overrides,
  });
  return { db, password: place.local && known ? undefined : password };
}

/** Whoever names a user means to log in as one, if there is a password to be had. */
function prefersPassword({ user, dir }: TargetOptions, { local }: Place): boolean {
  if (!local || user === undefined) return false;
  return Boolean(process.env.COLONNADE_PASSWORD) || (dir === undefined && process.stdin.isTTY);
}

async function findPlace({ url, dir, host, port }: TargetOptions): Promise<Place> {
  if (url !== undefined) return parseUrl(url);
  if (host !== undefined || port !== undefined) {
    const hosts = (host ?? '127.0.0.1').split(',').map((name) => (isIPv6(name) ? `[${name}]` : name));
    return { hosts: hosts.map((name) => parseAddress(port === undefined ? name : `${name}:${port}`)) };
  }
  if (dir === undefined && process.env.COLONNADE_URL) return parseUrl(process.env.COLONNADE_URL);
  const { directoryUrl, runningNodes } = await import('@colonnade/server');
  return { ...parseUrl(await directoryUrl(dir ?? onlyNode(await runningNodes()))), local: true };
}

function onlyNode(directories: readonly string[]): string {
  const [only, ...others] = directories;
  if (only !== undefined && others.length === 0) return only;
  throw new ColonnadeError('08001', only ? 'several of your nodes are running' : 'none of your nodes is running', {
    detail: only && `They are in ${directories.join(', ')}.`,
    hint: `${only ? 'Choose one with --dir' : 'Start one with "colonnade start DIR"'}, or name a cluster with --url or -h.`,
  });
}

export interface TargetOptions {
  readonly url?: string;
  readonly dir?: string;
  readonly host?: string;
  readonly port?: string;
  readonly user?: string;
  readonly database?: string;
}

export interface Connection {
  readonly db: Database;
  /** Absent if the login was a node's directory. */
  readonly password: string | undefined;
}
