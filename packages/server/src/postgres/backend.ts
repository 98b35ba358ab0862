import type { Caller, ClientSession, Coordinator, PreparedStatements, Process } from '@colonnade/coordinator';
import { cancelled, present } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import type { SessionServices } from '../services/callers.ts';
import { Portals } from './statements/portals.ts';
import { type BoundStatement, RunningStatement } from './statements/rows.ts';
import type { Channel } from './wire/channel.ts';

type Opener = Pick<Caller, 'login' | 'database'>;

/** The state of a connection that has logged in. */
export class Backend {
  readonly channel: Channel;
  readonly coordinator: Coordinator;
  readonly process: Process;
  readonly portals: Portals = new Portals();
  readonly #services: SessionServices;
  readonly #opener: Opener;
  #session: ClientSession;
  #work: AbortController | undefined;

  /** It closes the session, which `services.callers` has opened. */
  constructor(services: SessionServices, channel: Channel, opener: Opener, session: ClientSession) {
    this.channel = channel;
    this.coordinator = services.coordinator;
    this.#services = services;
    this.#opener = opener;
    this.#session = session;
    this.process = present(session.process);
    session.listCursorsWith(() => this.portals.list());
    channel.closed.addEventListener('abort', () => this.#work?.abort(channel.closed.reason));
  }

  get session(): ClientSession {
    return this.#session;
  }

  get prepared(): PreparedStatements {
    return this.#session.prepared;
  }

  /** Does one step for the client. Its caller's signal aborts at a cancel request, a timeout or a lost connection. */
  async step<T>(work: (caller: Caller) => Promise<T>, statement?: Statement): Promise<T> {
    this.channel.closed.throwIfAborted();
    const controller = new AbortController();
    const stopClock = this.coordinator.startTimeout(this.#session, statement, (reason) => controller.abort(reason));
    const rest = this.process.work(() => controller.abort(cancelled()));
    this.#work = controller;
    try {
      return await work({ ...this.#opener, session: this.#session, signal: controller.signal, keepsTime: true });
    } finally {
      stopClock();
      rest();
      this.#work = undefined;
    }
  }

  /** Has the coordinator start a statement, and closes the portals of a transaction that it ends. */
  async start(caller: Caller, bound: BoundStatement): Promise<RunningStatement> {
    const { block } = this.#session;
    const { kind } = bound.statement;
    let committed = false;
    try {
      const rows = await RunningStatement.start(this.coordinator, caller, bound);
      committed = kind === 'commit' && !block?.failed;
      if (block && kind === 'rollbackTo') await this.portals.closeSinceSavepoint(block);
      return rows;
    } finally {
      if (block && this.#session.block !== block) await this.portals.endTransaction(committed);
    }
  }

  /** For a statement that the client did not write, and that returns no rows. */
  async run(caller: Caller, statement: Statement): Promise<void> {
    await this.start(caller, { sql: statement.kind.toUpperCase(), statement, parameters: [] });
  }

  async commitImplicit(): Promise<void> {
    if (this.#session.block?.implicit) await this.step((caller) => this.run(caller, { kind: 'commit' }));
    else if (!this.#session.block) await this.portals.endTransaction(true);
  }

  /** After any error that the client is told of. */
  async fail(): Promise<void> {
    const { block } = this.#session;
    if (block?.implicit) await this.step((caller) => this.run(caller, { kind: 'rollback' }));
    else if (block) this.coordinator.abortBlock(this.#session);
    else await this.portals.endTransaction(false);
  }

  /** Leaves the connection as it was when it had logged in. Temporary tables go with their session, and the process stays. */
  async reset(caller: Caller): Promise<void> {
    const { defaults } = this.#session;
    const session = await this.#services.callers.open(caller, []);
    this.#session.runIn(present(session.process));
    session.runIn(this.process);
    this.process.locks.releaseOfSession();
    await this.close();
    session.startWith(defaults);
    session.listCursorsWith(() => this.portals.list());
    this.#session = session;
    await this.process.locks.released;
  }

  async close(): Promise<void> {
    this.prepared.clear();
    await this.portals.closeAll().finally(() => this.#services.callers.close(this.#session));
  }
}
