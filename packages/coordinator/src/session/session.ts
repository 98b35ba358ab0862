import { randomUUID } from 'node:crypto';
import { ColonnadeError } from '@colonnade/protocol';
import type { Transaction } from '@colonnade/transaction';
import { PreparedStatements } from './prepared-statements.ts';
import type { Process } from './process.ts';

/** Stops a cycle of remote tables that the checks at ADD TABLE could not see. */
const MAX_REMOTE_HOPS = 8;

export function checkHops(via: readonly string[]): void {
  if (via.length <= MAX_REMOTE_HOPS) return;
  throw new ColonnadeError('42P17', `remote tables form a cycle, or a chain of more than ${MAX_REMOTE_HOPS}`);
}

/** What SET has changed. */
export interface SessionSettings {
  readonly searchPath?: readonly string[] | undefined;
  readonly role?: number | undefined;
  /** From SET SESSION AUTHORIZATION, by an admin. */
  readonly user?: number | undefined;
  readonly timeZone?: string | undefined;
  readonly statementTimeoutMs?: number | undefined;
  readonly maxRunningQueries?: number | undefined;
  readonly queryMemory?: number | undefined;
  readonly priority?: number | undefined;
  readonly idleTimeoutMs?: number | undefined;
  /** The modes that transactions start with. */
  readonly isolation?: Block['isolation'] | undefined;
  readonly readOnly?: boolean | undefined;
  readonly applicationName?: string | undefined;
  readonly encoding?: string | undefined;
  readonly floatDigits?: number | undefined;
  readonly messageLevel?: string | undefined;
  /** Those that nothing reads but SHOW, by their names. */
  readonly others?: ReadonlyMap<string, string | undefined> | undefined;
  /** From SET CONSTRAINTS: whether all that can be are deferred, and the choices for single ones since. */
  readonly deferred?: { readonly all?: boolean; readonly named?: Readonly<Record<string, boolean>> } | undefined;
  /** After SET LOCAL: the settings that outlast the transaction. */
  readonly lasting?: SessionSettings | undefined;
}

/** What lies between BEGIN and COMMIT. */
export interface Block {
  readOnly: boolean;
  isolation: 'readCommitted' | 'repeatableRead';
  /** It only joins statements that were sent together, and no BEGIN has come. */
  implicit?: boolean;
  readonly startedAt: number;
  readonly settingsBefore: SessionSettings;
  /** Each with the number of the transaction's actions and locks at the time. */
  readonly savepoints: {
    readonly name: string;
    readonly actions: number;
    readonly locks: number;
    readonly settings: SessionSettings;
    readonly readOnly: boolean;
  }[];
  /** From the first statement on. */
  transaction?: Transaction;
  /** Whether a query has read a table at its snapshot. */
  hasRead?: boolean;
  failed: boolean;
  /** Set once it has been left idle for too long. */
  expired?: ColonnadeError;
}

/** A cursor, or a portal that has a name. */
export interface OpenCursor {
  readonly name: string;
  readonly sql: string;
  readonly hold: boolean;
  readonly binary: boolean;
  readonly scroll: boolean;
  readonly openedAt: number;
}

export class Session {
  readonly id: string = randomUUID();
  /** For a session of another cluster, the tables that led it here. */
  readonly via: readonly string[];
  settings: SessionSettings = {};
  /** What RESET goes back to. */
  defaults: SessionSettings = {};
  /** Once set, a custom parameter exists until the session ends. */
  readonly customNames: Set<string> = new Set();
  readonly prepared: PreparedStatements = new PreparedStatements();
  readonly defaultIdleTimeoutMs: number;
  #cursors: () => readonly OpenCursor[] = () => [];
  #block: Block | undefined;
  #process: Process | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #calls = 0;
  #idleTimer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(via: readonly string[], idleTimeoutMs: number) {
    checkHops(via);
    this.via = via;
    this.defaultIdleTimeoutMs = idleTimeoutMs;
  }

  get block(): Block | undefined {
    return this.#block;
  }

  /** It has one from its first statement on, if not before. */
  get process(): Process | undefined {
    return this.#process;
  }

  /** The process is closed with the session. */
  runIn(process: Process): Process {
    this.#process = process;
    process.session = this;
    return process;
  }

  get cursors(): readonly OpenCursor[] {
    return this.#cursors();
  }

  /** The protocol keeps them. */
  listCursorsWith(list: () => readonly OpenCursor[]): void {
    this.#cursors = list;
  }

  get idleTimeoutMs(): number {
    return this.settings.idleTimeoutMs ?? this.defaultIdleTimeoutMs;
  }

  startWith(defaults: SessionSettings): void {
    this.defaults = defaults;
    this.settings = defaults;
    for (const name of defaults.others?.keys() ?? []) if (name.includes('.')) this.customNames.add(name);
  }

  beginBlock(): Block {
    const modes = { readOnly: this.settings.readOnly ?? false, isolation: this.settings.isolation ?? 'repeatableRead' };
    this.#block = { ...modes, startedAt: Date.now(), settingsBefore: this.settings, savepoints: [], failed: false };
    return this.#block;
  }

  /** Makes the statements from here to the next COMMIT one transaction, unless they are in one already. */
  beginImplicit(): void {
    if (!this.#block) this.beginBlock().implicit = true;
  }

  /** A `local` change ends with the transaction. */
  change(changed: (settings: SessionSettings) => SessionSettings, local = false): void {
    const { lasting } = this.settings;
    this.settings = {
      ...changed(this.settings),
      lasting: local ? (lasting ?? this.settings) : lasting && changed(lasting),
    };
  }

  endBlock(): void {
    this.settings = this.settings.lasting ?? this.settings;
    this.#block?.transaction?.close();
    this.#block = undefined;
    this.#process?.locks.releaseSince(0);
  }

  /** A statement that was meant for a transaction must never run without it. */
  checkUsable(): void {
    if (this.#closed) throw new ColonnadeError('08003', 'the session has ended');
    if (this.#block?.expired) throw this.#block.expired;
    if (this.#block?.failed) {
      throw new ColonnadeError(
        '25P02',
        'current transaction is aborted, commands ignored until end of transaction block',
      );
    }
  }

  /** Statements run one at a time, except that the rows of queries stream side by side. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work).catch((error: unknown) => this.fail(error));
    this.#turn = result.catch(() => {});
    return result;
  }

  /** After an error, a transaction can only be rolled back. A login to be renewed is not the transaction's error. */
  fail(error: unknown): never {
    if (!(error instanceof ColonnadeError && error.code === '28000')) this.abortBlock();
    throw error;
  }

  /** The locks that no savepoint keeps go at once, so that a deadlock ends without its victim's ROLLBACK. */
  abortBlock(): void {
    if (!this.#block) return;
    this.#block.failed = true;
    this.#process?.locks.releaseSince(this.#block.savepoints.at(-1)?.locks ?? 0);
  }

  /** Counts a call as running, until the function that it gives is called. */
  busy(): () => void {
    this.#calls++;
    clearTimeout(this.#idleTimer);
    return () => {
      const block = this.#block;
      if (--this.#calls > 0 || !block || this.idleTimeoutMs === 0) return;
      this.#idleTimer = setTimeout(() => this.#expire(block), this.idleTimeoutMs).unref();
    };
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    clearTimeout(this.#idleTimer);
    void this.#turn.then(() => {
      this.endBlock();
      this.#process?.close();
    });
  }

  #expire(block: Block): void {
    block.transaction?.close();
    this.#process?.locks.releaseSince(0);
    block.expired = new ColonnadeError(
      '25P03',
      `the transaction was rolled back, having been idle for ${this.idleTimeoutMs / 1000} s`,
      {
        hint: 'End it with ROLLBACK. The limit is idle_in_transaction_session_timeout.',
      },
    );
  }
}

export function requireSession(session: Session | undefined, command: string): Session {
  if (session) return session;
  throw new ColonnadeError('55000', `${command} needs a session`, {
    hint: 'Run it in a db.session(), or with Flight SQL in a transaction.',
  });
}

export function checkOutsideBlock(session: Session | undefined, command: string): void {
  if (session?.block) throw new ColonnadeError('25001', `${command} cannot run inside a transaction block`);
}
