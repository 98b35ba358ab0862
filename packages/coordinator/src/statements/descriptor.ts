import type { ArrowMessage } from '@colonnade/client';
import type { Field } from '@colonnade/kernel';
import type { BindContext, Readers, Statement } from '@colonnade/sql';
import type { Request, StatementContext } from '../session/contexts.ts';
import type { Session } from '../session/session.ts';
import type { PlannedWrite, Result } from './result.ts';

/** For a statement that has another within it, as EXPLAIN has. */
export interface Descriptors {
  readonly readers: readonly Readers[];
  descriptorOf(statement: Statement): Descriptor;
  writes(statement: Statement): boolean;
}

/** All that is known of one kind of statement. */
export type Descriptor<S = Statement> = Traits<S> & (Runs<S> | Streams<S> | Controls<S> | StandsFor<S>);

interface Traits<S> {
  /** From PostgreSQL's parse tree. These are tried before the readers of `sql`, and give nothing for another's form. */
  readonly read?: Readers;
  /** One that writes is refused in a read-only transaction. Outside a transaction it is committed, or run again. */
  readonly writes: boolean | ((statement: S, others: Descriptors) => boolean);
  /** What sys.queries and the log show in place of a text that may hold a password. */
  listed?(statement: S): string | undefined;
  /** Set for queries and changes of rows. The metrics count them so, and their texts are parsed once. */
  readonly traffic?: 'read' | 'write';
  /** Binds it without running it, which gives its parameters their types. Gives the columns of its result. */
  bind?(context: StatementContext, statement: S, binding: BindContext, others: Descriptors): Field[] | undefined;
  /** The columns of its result, if they are known with no snapshot. */
  describe?(statement: S): Field[];
  explain?(context: StatementContext, statement: S): PlannedWrite & { readonly heading?: string };
  /** It begins or ends a transaction block. */
  readonly delimits?: boolean;
}

interface Runs<S> {
  /** It reads no table, so it does not fix its transaction's snapshot or isolation level. */
  readonly beforeSnapshot?: boolean;
  run(context: StatementContext, statement: S, others: Descriptors): Result | Promise<Result>;
}

/** It is planned in its session's turn, and its rows then stream beside later statements. It cannot write. */
interface Streams<S> {
  readonly writes: false;
  stream(context: StatementContext, statement: S): Promise<AsyncGenerator<ArrowMessage, Result>>;
}

/** It acts on the session's transaction block, and so takes no snapshot unless it asks for one. */
interface Controls<S> {
  control(call: BlockCall, statement: S): Result | Promise<Result>;
}

/** Another statement runs in its place, in whatever way that one asks for. */
interface StandsFor<S> {
  substitute(context: StatementContext, statement: S): Promise<Substitute>;
}

export interface Substitute extends Pick<Request, 'sql' | 'parameters'> {
  readonly statement: Statement;
  /** What its result must still be. */
  readonly fields?: readonly Field[] | undefined;
}

export interface BlockCall {
  readonly session: Session;
  readonly notices: string[];
  /** Makes a context in the block's transaction. */
  readonly context: () => Promise<StatementContext>;
}
