import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { TLSSocket } from 'node:tls';
import { type ClusterState, isSpent, type Spent } from '@colonnade/catalog';
import type { Login } from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import { parseCookie, stringifySetCookie } from 'cookie';
import type { ClusterSecret } from '../security/cluster-secret.ts';

/** Less than the log remembers a logout for. */
const SESSION_MS = 480 * 60_000;
const SCHEME = 'Session ';

type Request = Pick<IncomingMessage, 'headers' | 'socket'>;

interface Claims {
  readonly id: string;
  readonly login: Login;
}

/**
 * A session is a signed token, so no node stores it and any coordinator accepts it. The page holds its claims, as the
 * `key`, and a cookie its signature. Script cannot read the cookie, and the cookie alone opens nothing: a browser also
 * sends it to the host's other ports, and with requests that their pages make.
 */
export class ConsoleSessions {
  readonly #secret: ClusterSecret;

  constructor(secret: ClusterSecret) {
    this.#secret = secret;
  }

  open(request: Request, login: Login): { key: string; cookie: string } {
    const [key = '', signature = ''] = this.#secret.sign('console', { id: randomUUID(), login }, SESSION_MS).split('.');
    return { key, cookie: cookieFor(request, signature) };
  }

  loginOf(request: Request, { spent }: Pick<ClusterState, 'spent'>): Login {
    const claims = this.#claimsOf(request);
    if (claims && !isSpent(spent, logoutOf(claims))) return claims.login;
    throw new ColonnadeError('28000', 'the session has ended');
  }

  /** What to spend so that the session ends, unless it has expired. */
  logoutOf(request: Request): Spent | undefined {
    const claims = this.#claimsOf(request);
    return claims && logoutOf(claims);
  }

  #claimsOf(request: Request): Claims | undefined {
    const { authorization = '', cookie = '' } = request.headers;
    const signature = parseCookie(cookie)[cookieName(request)];
    return this.#secret.verify<Claims>('console', `${authorization.slice(SCHEME.length)}.${signature}`);
  }
}

export function namesSession({ headers }: Request): boolean {
  return headers.authorization?.startsWith(SCHEME) ?? false;
}

/** The browser drops it when it closes, or at once if it has no value. */
export function cookieFor(request: Request, value: string): string {
  const secure = request.socket instanceof TLSSocket;
  const attributes = { httpOnly: true, sameSite: 'strict', secure, ...(value === '' && { maxAge: 0 }) } as const;
  return stringifySetCookie({ name: cookieName(request), value, ...attributes });
}

/** By the port that the browser sees, so that two consoles on one host do not log each other out. */
function cookieName({ headers: { host = '' } }: Request): string {
  return `colonnade-${/:(\d+)$/.exec(host)?.[1] ?? 'console'}`;
}

function logoutOf({ id, login }: Claims): Spent {
  return { scope: `logouts.${login.role}`, id, at: Date.now() };
}
