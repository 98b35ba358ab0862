import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { ClusterState } from '@colonnade/catalog';
import { type Login, userOf } from '@colonnade/coordinator';
import type { CommitLog } from '@colonnade/log';
import { ColonnadeError, sameSecret } from '@colonnade/protocol';
import { peerOf } from '../network/connections.ts';
import { basicCredentials, type Credentials, type Logins, secretRotated } from '../security/logins.ts';
import { type ConsoleSessions, namesSession } from './console-sessions.ts';
import type { GuardedRoute, Visitor } from './route.ts';

const LEADER_TIMEOUT_MS = 2000;

/** Tells who sends a request. Whether that user is still there, with the same password, is checked for each. */
export class Visitors {
  readonly #logins: Logins;
  readonly #sessions: ConsoleSessions;
  readonly #log: CommitLog;
  readonly #proven = new WeakMap<Socket, { readonly header: string; readonly login: Login }>();
  #lastState: ClusterState | undefined;

  constructor(logins: Logins, sessions: ConsoleSessions, log: CommitLog) {
    this.#logins = logins;
    this.#sessions = sessions;
    this.#log = log;
  }

  async of(request: IncomingMessage, route: GuardedRoute, signal: AbortSignal): Promise<Visitor> {
    const inConsole = namesSession(request);
    const credentials = basicCredentials(request.headers.authorization ?? '');
    if (!credentials && !inConsole) throw new ColonnadeError('28000', 'this path needs a login');
    const state = await (route.outlivesLeader ? this.#newestKnown() : this.#log.head(signal));
    this.#lastState = state;
    const login = credentials ? await this.#basic(request, credentials, state) : this.#sessions.loginOf(request, state);
    if (!this.#logins.isCurrent(login)) throw secretRotated();
    const user = userOf(state, login);
    if (route.access === 'admin' && !user.admin)
      throw new ColonnadeError('42501', 'permission denied: only an admin may do this');
    return { login, user, state, inConsole };
  }

  /** A connection proves a password once. */
  async #basic({ headers, socket }: IncomingMessage, credentials: Credentials, state: ClusterState): Promise<Login> {
    const header = headers.authorization ?? '';
    const proven = this.#proven.get(socket);
    // Forgotten at any failure, so that a connection which a proxy shares gives no free guesses.
    this.#proven.delete(socket);
    const login =
      proven && sameSecret(proven.header, header)
        ? proven.login
        : await this.#logins.checkPassword(state, credentials, peerOf(socket));
    userOf(state, login);
    this.#proven.set(socket, { header, login });
    return login;
  }

  #newestKnown(): Promise<ClusterState> {
    return this.#log.head(AbortSignal.timeout(LEADER_TIMEOUT_MS)).catch(() => {
      if (this.#lastState) return this.#lastState;
      throw new ColonnadeError('08006', 'the login cannot be checked: the commit log is out of reach');
    });
  }
}

/** A browser is never asked for Basic: it would keep the password, and has no way to log out. */
export function schemeFor(request: IncomingMessage): 'Basic' | 'Session' {
  return namesSession(request) || 'sec-fetch-site' in request.headers ? 'Session' : 'Basic';
}
