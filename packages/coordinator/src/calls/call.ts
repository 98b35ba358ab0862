import { type ClusterState, removalOf } from '@colonnade/catalog';
import { ColonnadeError, present, type query, toColonnadeError } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import type { Transaction } from '@colonnade/transaction';
import { applyOnCommit } from '../definitions/tables/on-commit.ts';
import { admit, type Caller } from '../session/caller.ts';
import { ownSession } from '../session/client-session.ts';
import type { Request, StatementContext } from '../session/contexts.ts';
import { checkSameTypes } from '../session/prepared-statements.ts';
import type { Client, Process } from '../session/process.ts';
import { imposedOn, shareOf } from '../session/role-limits.ts';
import type { RunningQuery } from '../session/running-queries.ts';
import type { Block, Session } from '../session/session.ts';
import { Stages } from '../session/stages.ts';
import { StatementLocks } from '../session/statement-locks.ts';
import { abortAfter, startTimeout } from '../session/timeout.ts';
import { wantsNotices } from '../settings/driver-settings.ts';
import type { Substitute } from '../statements/descriptor.ts';
import type { Result } from '../statements/result.ts';
import { commit, recheckKeys } from '../writes/commit.ts';
import { keepingReferences } from '../writes/constraints/end-of-statement.ts';
import type { Guest } from '../writes/insert-groups.ts';
import { type Filling, shapeOf } from '../writes/templates.ts';
import { afterWaiting, lockTablesFor } from '../writes/write-locks.ts';
import { type CallServices, OpenStatement } from './open-statement.ts';

/** One call of a client, and all that is opened for it. It runs in its session's transaction, or in one of its own. */
export class Call {
  readonly notices: string[] = [];
  readonly session: Session | undefined;
  readonly #services: CallServices;
  readonly #caller: Caller;
  #request: Request;
  readonly #running: RunningQuery;
  readonly #stages: Stages;
  readonly #closers: (() => void)[] = [];
  readonly #sql: string;
  #context: OpenStatement | undefined;
  #process: Process | undefined;
  #locks: StatementLocks | undefined;
  #hasTurn = false;

  /** `sql` is what sys.queries shows. */
  constructor(services: CallServices, caller: Caller, request: query.Query, sql: string, statement?: Statement) {
    const { login, database, signal } = caller;
    const session = caller.session && ownSession(caller.session);
    if (!caller.keepsTime && !session?.block) services.draining.throwIfAborted();
    const timeout = caller.keepsTime
      ? undefined
      : startTimeout.bind(null, services.statementTimeoutMs, session, statement);
    this.#services = services;
    this.#caller = caller;
    this.session = session;
    this.#request = request;
    const isMdx = request.mdx !== undefined;
    this.#running = services.queries.start({ user: login.role, database, sql, isMdx, timeout, signal });
    this.#stages = new Stages(services.worker);
    this.#closers.push(
      this.#running.end,
      () => this.#stages.clear(),
      () => this.#context?.close(),
    );
    if (session && !caller.keepsTime) this.#closers.push(session.busy());
    // The end of an implicit transaction is no statement of the client's.
    const isOwn = session?.block?.implicit && (statement?.kind === 'commit' || statement?.kind === 'rollback');
    this.#sql = isOwn ? '' : sql;
    if (session?.process) this.#runIn(session.process);
  }

  get signal(): AbortSignal {
    return this.#running.signal;
  }

  get running(): RunningQuery {
    return this.#running;
  }

  /** Whether it is the end of an implicit transaction, which no client wrote. */
  get isOwn(): boolean {
    return this.#sql === '';
  }

  inTurn<T>(work: () => Promise<T>): Promise<T> {
    if (!this.session) return work();
    return this.session.inTurn(() => this.#process?.locks.confirm(this.signal)?.then(work) ?? work());
  }

  /** Waits while the user runs as many statements as it may. */
  takeTurn(context: StatementContext): Promise<unknown> | undefined {
    const share = shareOf(context);
    // The statements that have their turns may be waiting for this transaction's rows.
    if (share.mostRunning === undefined || this.#hasTurn || context.transaction.actions.length > 0) return undefined;
    this.#hasTurn = true;
    return this.#services.turns.take(share, context.process.id, this.#running).then((end) => this.#closers.push(end));
  }

  /** The same for calls with no transaction around them, of which one could bind and run a statement for all. */
  likeness(): string | undefined {
    const { session } = this;
    const { relayed, repeats, parameters } = this.#request;
    session?.checkUsable();
    if (relayed || repeats || session?.block || session?.settings.readOnly || session?.via.length) return undefined;
    const { login, database } = this.#caller;
    const { others = [], applicationName: _, ...settings } = session?.settings ?? {};
    return JSON.stringify([login, database, settings, [...others], shapeOf(parameters)]);
  }

  /** For a call whose statement runs in the context of another that is like it. */
  asGuest({ user }: StatementContext): Guest & Filling {
    const [running, { session, signal }] = [this.#running, this];
    const now = BigInt(running.startedAt) * 1000n;
    running.ending.user = user.name;
    return { session, running, signal, parameters: this.#request.parameters, now, statementStart: now };
  }

  continueWith({ sql, parameters, fields }: Substitute): void {
    const first = this.#request;
    const onFields: Request['onFields'] = (actual) => {
      checkSameTypes(fields, actual);
      first.onFields?.(actual);
    };
    this.#request = { ...first, sql, parameters, onFields, repeats: undefined };
  }

  /** For work that commits nothing by itself. Without `takesSnapshot`, a block's snapshot is left to a later statement. */
  async context(takesSnapshot = true): Promise<StatementContext> {
    const { session } = this;
    session?.checkUsable();
    if (session?.block && (takesSnapshot || session.block.transaction)) return this.#contextIn(session.block);
    const transaction = await this.#services.transactions.begin(this.#running.signal);
    this.#closers.push(transaction.close);
    // A client that has stopped reading must not hold back garbage collection once its query is cancelled.
    this.#running.signal.addEventListener('abort', transaction.close);
    return this.#open(transaction);
  }

  /** As `context`, for work that may take locks, and is then run again if it has waited. */
  read<T>(work: (context: StatementContext) => Promise<T>): Promise<T> {
    const block = this.session?.block;
    const start = block?.transaction?.actions.length ?? 0;
    return this.#newLocks().run(async (again) => {
      if (!again || !block) return work(await this.context());
      this.session?.checkUsable();
      block.transaction?.rollBackTo(start);
      return work(await this.#contextIn(block, true));
    });
  }

  /** Outside a transaction block, `work` is committed, and is run again if it loses to another transaction. */
  async write<T>(work: (context: StatementContext) => Promise<T>): Promise<T> {
    const { session } = this;
    session?.checkUsable();
    if (session?.block?.readOnly ?? session?.settings.readOnly)
      throw new ColonnadeError('25006', 'cannot write in a read-only transaction');
    const whole = (context: StatementContext): Promise<T> => keepingReferences(context, () => work(context));
    if (!session?.block) return this.#services.transactions.autocommit((own) => this.#alone(own, whole), this.signal);
    return this.read(async (context) => {
      const start = context.transaction.actions.length;
      const result = await whole(context).finally(() => this.#stages.checkUnchanged());
      await lockTablesFor(context, context.transaction.actions.slice(start));
      return result;
    });
  }

  /** Commits what was done with `context()`, for work that cannot be run again. */
  commit(): Promise<void> {
    applyOnCommit(present(this.#context));
    return commit(present(this.#context));
  }

  /** After the rows of a write have been sent, which may be after its commit. */
  async checkReturned(): Promise<void> {
    await this.#stages.checkUnchanged().catch((error: unknown) => {
      const hint = 'The rows that were returned may be wrong. Outside a transaction, the write itself has committed.';
      throw new ColonnadeError('XX001', toColonnadeError(error).message, { hint });
    });
  }

  /** Before its client is answered. Outside a block, the transaction's locks and settings end with the statement. */
  releaseLocks(): Promise<void> | undefined {
    if (!this.session) this.#process?.locks.releaseSince(0);
    else if (!this.session.block) this.session.endBlock();
    return this.#process?.locks.released;
  }

  outcome({ tag, rowCount = 0, alreadyLoaded = false }: Result): query.Outcome {
    this.#running.ending.rows = rowCount;
    const notices = [...this.notices, ...(this.#context?.notices ?? [])];
    return { tag, rowCount, alreadyLoaded, notices: wantsNotices(this.session?.settings ?? {}) ? notices : [] };
  }

  failed(error: unknown): void {
    this.#running.ending.sqlstate = toColonnadeError(error).code;
  }

  close(): void {
    void this.releaseLocks();
    for (const close of this.#closers) close();
  }

  #newLocks(): StatementLocks {
    this.#locks = new StatementLocks(this.session?.block, this.session?.settings.isolation);
    return this.#locks;
  }

  /** One try of a statement that is a transaction by itself. */
  async #alone<T>(transaction: Transaction, work: (context: StatementContext) => Promise<T>): Promise<T> {
    transaction.queuesForTables = true;
    try {
      const result = await this.#newLocks().run(async (again) => {
        if (again) {
          transaction.rollBackTo(0);
          transaction.advance(await this.#services.transactions.log.head(this.signal));
        }
        return work(this.#open(transaction));
      });
      await this.commit();
      return result;
    } catch (error) {
      throw this.#context ? await afterWaiting(this.#context, error) : error;
    }
  }

  #runIn(process: Process): Process {
    const { id, startedAt } = this.#running;
    this.#process = process;
    if (this.#sql) process.show(this.#sql, startedAt);
    if (!this.#caller.keepsTime) this.#closers.push(process.work(() => this.#services.queries.cancelHere(id)));
    return process;
  }

  #openProcess(head: ClusterState, client: Client): Process {
    const open = (): Process => this.#services.processes.open(head, client);
    if (this.session) return this.#runIn(this.session.process ?? this.session.runIn(open()));
    const own = open();
    this.#closers.push(() => own.close());
    return this.#runIn(own);
  }

  async #contextIn(block: Block, moves = block.isolation === 'readCommitted'): Promise<StatementContext> {
    const { transactions } = this.#services;
    const { signal } = this.#running;
    const head = block.transaction && (await transactions.log.head(signal));
    block.transaction ??= await transactions.begin(signal);
    if (head && moves) {
      this.#process?.locks.checkRowsUnchanged(head, block.transaction.snapshot.version);
      block.transaction.advance(head);
    }
    // A lock, a new password or a REVOKE counts at once, even in a transaction whose snapshot is older.
    const context = this.#open(block.transaction, head);
    if (block.isolation === 'readCommitted' && block.transaction.keysInDoubt) {
      await recheckKeys(context, false);
      // A rollback to a savepoint may bring back rows that this check has not seen.
      if (block.savepoints.length === 0) block.transaction.keysChecked();
    }
    return context;
  }

  /** A caller that keeps time itself has a session, whose timeout is within the limit. */
  #limitTime({ authority, user, database }: StatementContext): void {
    const { statementTimeoutMs } = imposedOn(authority, user, database);
    if (statementTimeoutMs === 0 || user.admin || this.#caller.keepsTime) return;
    const { clock, abort } = this.#running;
    this.#closers.push(abortAfter(statementTimeoutMs - (performance.now() - clock), abort));
  }

  #open(transaction: Transaction, head = transaction.state): StatementContext {
    this.#context?.close();
    this.#stages.clear();
    const removal = removalOf(head, this.#services.worker.peers.self);
    if (removal) throw removal;
    const { session } = this;
    const { user, database } = admit(head, this.#caller);
    if (!this.#process) session?.checkUsable();
    const start = {
      user,
      database,
      session,
      process: this.#process ?? this.#openProcess(head, { user: user.id, database: database.id }),
      transaction,
      head,
      running: this.#running,
      request: this.#request,
      stages: this.#stages,
      locks: this.#locks,
    };
    this.#running.ending.user = start.user.name;
    this.#locks?.starting(transaction.state);
    const isFirst = !this.#context;
    this.#context = new OpenStatement(this.#services, start);
    if (isFirst) this.#limitTime(this.#context);
    if (this.#context.actor.id !== user.id) this.#running.actor = this.#context.actor.name;
    return this.#context;
  }
}
