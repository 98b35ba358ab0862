import { type Caller, type ClientSession, type Coordinator, openSession } from '@colonnade/coordinator';
import { ColonnadeError, present, type query } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';

const MAX_OPEN_FOR_A_USER = 256;

/** The id of a transaction, or nothing for a statement that commits by itself. */
export type TransactionId = Uint8Array | undefined;

interface Open {
  readonly session: ClientSession;
  readonly opener: Caller;
  /** The calls that are using it. */
  calls: number;
  /** Those of them that a commit must not cut in two. */
  unfinished: number;
  idle?: NodeJS.Timeout;
}

/** A transaction of Flight SQL is a session of its own. No connection holds it open, so it ends when left idle. */
export class OpenTransactions {
  readonly idleTimeoutMs: number;
  readonly #coordinator: Coordinator;
  readonly #open = new Map<string, Open>();

  constructor(coordinator: Coordinator, idleTimeoutMs: number) {
    this.#coordinator = coordinator;
    this.idleTimeoutMs = idleTimeoutMs;
  }

  get size(): number {
    return this.#open.size;
  }

  isOver(id: TransactionId): id is Uint8Array {
    return isGiven(id) && !this.#open.has(Buffer.from(id).toString());
  }

  async begin(opener: Caller): Promise<Uint8Array> {
    const own = [...this.#open.values()].filter((open) => open.opener.login.role === opener.login.role);
    if (own.length >= MAX_OPEN_FOR_A_USER) {
      throw new ColonnadeError('53300', `a user can have at most ${MAX_OPEN_FOR_A_USER} open transactions on a node`);
    }
    const session = openSession([], this.idleTimeoutMs);
    const open: Open = { session, opener, calls: 0, unfinished: 0 };
    this.#open.set(session.id, open);
    const id = Buffer.from(session.id);
    try {
      await this.within(opener, id, (caller) => this.execute(caller, 'BEGIN'));
    } catch (error) {
      this.#close(open);
      throw error;
    }
    return id;
  }

  async commit(caller: Caller, id: Uint8Array): Promise<void> {
    const open = this.#find(caller, id);
    if (open.unfinished > 0)
      throw new ColonnadeError('55006', 'cannot commit while a statement of the transaction is running');
    this.#open.delete(open.session.id);
    const { tag } = await this.execute({ ...caller, session: open.session }, 'COMMIT').finally(() => this.#close(open));
    if (tag === 'COMMIT') return;
    throw new ColonnadeError('25P02', 'the transaction was rolled back, because a statement in it had failed');
  }

  rollBack(caller: Caller, id: Uint8Array): void {
    this.#close(this.#find(caller, id));
  }

  /** Runs a query in the transaction, if there is one. Its rows may go on streaming after the commit. */
  async *stream<Reply>(
    caller: Caller,
    id: TransactionId,
    replies: (caller: Caller) => AsyncIterable<Reply>,
  ): AsyncGenerator<Reply> {
    if (!isGiven(id)) return yield* replies(caller);
    const open = this.#find(caller, id);
    const release = this.#use(open);
    try {
      yield* replies({ ...caller, session: open.session });
    } finally {
      release();
    }
  }

  /** Runs `work` in the transaction, if there is one. Neither meanwhile, nor if it fails, can that commit. */
  async within<Result>(caller: Caller, id: TransactionId, work: (caller: Caller) => Promise<Result>): Promise<Result> {
    if (!isGiven(id)) return work(caller);
    const open = this.#find(caller, id);
    const release = this.#use(open);
    open.unfinished++;
    try {
      return await work({ ...caller, session: open.session });
    } catch (error) {
      return this.#coordinator.fail(open.session, error);
    } finally {
      open.unfinished--;
      release();
    }
  }

  /** For work of several statements: outside a transaction, it is given one of its own. */
  async atomically<Result>(caller: Caller, work: (caller: Caller) => Promise<Result>): Promise<Result> {
    if (caller.session?.block) return work(caller);
    const id = await this.begin(caller);
    const open = this.#find(caller, id);
    try {
      const result = await this.within(caller, id, work);
      await this.commit(caller, id);
      return result;
    } finally {
      this.#close(open);
    }
  }

  /** Runs a statement for its effect. */
  async execute(
    caller: Caller,
    sql: string,
    parameters: query.Parameter[] = [],
    statement?: Statement,
  ): Promise<query.Outcome> {
    let outcome: query.Outcome | undefined;
    for await (const reply of this.#coordinator.run(caller, { sql, parameters, statement, textValues: false })) {
      if (!('header' in reply)) outcome = reply;
    }
    return present(outcome);
  }

  #find({ login, database }: Caller, id: Uint8Array): Open {
    const open = this.#open.get(Buffer.from(id).toString());
    if (open?.opener.login.role === login.role && open.opener.database === database) return open;
    throw new ColonnadeError('25P01', 'the transaction has ended', {
      hint: 'A transaction lives on one coordinator, and is rolled back after idle_in_transaction_session_timeout.',
    });
  }

  #use(open: Open): () => void {
    open.calls++;
    clearTimeout(open.idle);
    return () => {
      const { id, idleTimeoutMs } = open.session;
      if (--open.calls > 0 || idleTimeoutMs === 0 || !this.#open.has(id)) return;
      open.idle = setTimeout(() => this.#close(open), idleTimeoutMs).unref();
    };
  }

  #close({ session, idle }: Open): void {
    clearTimeout(idle);
    this.#open.delete(session.id);
    session.close();
  }
}

/** Some clients send an empty id where they mean none. */
function isGiven(id: TransactionId): id is Uint8Array {
  return id !== undefined && id.length > 0;
}
