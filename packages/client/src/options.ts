import { type Address, ColonnadeError, DEFAULT_PORT, parseAddress } from '@colonnade/protocol';
import { parseUrl } from './url.ts';

/** Long, because the answer to a ping also waits while the program is busy, and behind batches on a slow network. */
const DEFAULT_TIMEOUT_MS = 120_000;

export interface ConnectOptions {
  /** The other options take precedence over its parts. */
  readonly url?: string | undefined;
  /** Each is `host`, `host:port` or an address. The first that answers is used. */
  readonly hosts?: readonly (string | Address)[] | undefined;
  readonly user?: string | undefined;
  readonly password?: string | undefined;
  /** `main` by default. With `null` no database is entered, and only `admin` can be used. */
  readonly database?: string | null | undefined;
  /** Use TLS on loopback too. Every other connection always does. */
  readonly tls?: boolean | undefined;
  /** How long a host may leave a ping unanswered during a call: two minutes by default. */
  readonly timeoutMs?: number | undefined;
  readonly onNotice?: ((notice: string) => void) | undefined;
  /** Gives up connecting. It has no effect once `connect` has returned. */
  readonly signal?: AbortSignal | undefined;
}

export interface Target {
  readonly hosts: readonly Address[];
  readonly user: string;
  readonly password: string;
  readonly database: string | null;
  readonly tls: boolean;
  readonly timeoutMs: number;
}

export function resolveTarget(options: ConnectOptions): Target {
  const url = options.url === undefined ? undefined : parseUrl(options.url);
  if (url?.schema ?? url?.table) {
    throw new ColonnadeError('22023', 'invalid URL: its path goes on after the database');
  }
  const hosts = options.hosts ?? url?.hosts ?? [{ host: '127.0.0.1', port: DEFAULT_PORT }];
  if (hosts.length === 0) throw new ColonnadeError('22023', 'the list of hosts is empty');
  const user = options.user ?? url?.user ?? 'admin';
  const password = options.password ?? url?.password;
  if (password === undefined) {
    throw new ColonnadeError('28P01', `no password was given for user "${user}"`, {
      hint: 'Put it in the URL, as colonnade://user:password@host:port/database.',
    });
  }
  return {
    hosts: hosts.map((host) => (typeof host === 'string' ? parseAddress(host) : host)),
    user,
    password,
    database: options.database === undefined ? (url?.database ?? 'main') : options.database,
    tls: options.tls ?? url?.tls ?? false,
    timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
  };
}
