import { once } from 'node:events';
import {
  admit,
  type Caller,
  type ClientSession,
  type Coordinator,
  defaultSettings,
  openSession,
  type Processes,
} from '@colonnade/coordinator';
import {
  ColonnadeError,
  DATABASE_HEADER,
  type IncomingCall,
  type node,
  present,
  type query,
  SESSION_HEADER,
} from '@colonnade/protocol';
import type { ServiceContext } from './service-context.ts';

/** What a protocol needs to run statements in sessions of its own. */
export interface SessionServices {
  readonly coordinator: Coordinator;
  readonly callers: Callers;
}

/** For tools that can send no binary header. */
const PLAIN_DATABASE_HEADER = 'database';

/** Reads a call's headers, and keeps the open sessions. */
export class Callers {
  readonly #context: ServiceContext;
  readonly #processes: Processes;
  readonly idleTimeoutMs: number;
  readonly #sessions = new Map<string, { readonly session: ClientSession; readonly opener: Caller }>();

  constructor(context: ServiceContext, processes: Processes, idleTimeoutMs: number) {
    this.#processes = processes;
    this.idleTimeoutMs = idleTimeoutMs;
    this.#context = context;
    context.drain.waitWhile('clients', () => [...this.#sessions.values()].some(({ session }) => session.block));
  }

  /** What garbage collection must leave alone. */
  pins(): node.Pins {
    return { oldest: this.#context.transactions.oldestPin(), sessions: [...this.#sessions.keys()] };
  }

  of(call: IncomingCall): Caller {
    const login = this.#context.logins.requireUser(call);
    const database = String(
      call.metadata.get(DATABASE_HEADER)[0] ?? call.metadata.get(PLAIN_DATABASE_HEADER)[0] ?? 'main',
    );
    const peer = call.peer();
    this.#context.connections.requireRoom(peer);
    const [id] = call.metadata.get(SESSION_HEADER);
    const open = id === undefined ? undefined : this.#sessions.get(String(id));
    if (id !== undefined && (open?.opener.login.role !== login.role || open.opener.database !== database)) {
      throw new ColonnadeError('08003', 'the session has ended');
    }
    return { login, database, session: open?.session, signal: call.signal, peer };
  }

  async *openSession({ via }: query.OpenSessionRequest, call: IncomingCall): AsyncGenerator<query.SessionOpened> {
    this.#context.drain.closedTo('clients').throwIfAborted();
    const session = await this.open(this.of(call), via, call.peer());
    try {
      yield { id: session.id };
      const { terminated } = present(session.process);
      const ends = [call.signal, terminated];
      if (!ends.some(({ aborted }) => aborted)) await Promise.race(ends.map((signal) => once(signal, 'abort')));
    } finally {
      this.close(session);
    }
  }

  async open(opener: Caller, via: readonly string[], peer: string | undefined = opener.peer): Promise<ClientSession> {
    try {
      return await this.#open(opener, via, peer);
    } catch (error) {
      this.#context.logins.events.emit(
        'login',
        { user: opener.login.role, database: opener.database, client: peer },
        error,
      );
      throw error;
    }
  }

  async #open(opener: Caller, via: readonly string[], peer: string | undefined): Promise<ClientSession> {
    const session = openSession(via, this.idleTimeoutMs);
    const state = await this.#context.log.head(opener.signal);
    const { user, database } = admit(state, { ...opener, session });
    // Another cluster's session sets all that it needs.
    if (via.length === 0) session.startWith(defaultSettings(state, user, database));
    session.runIn(await this.#processes.connect(state, { user: user.id, database: database.id, peer }, opener.signal));
    this.#sessions.set(session.id, { session, opener });
    return session;
  }

  close(session: ClientSession): void {
    this.#sessions.delete(session.id);
    session.close();
  }
}
