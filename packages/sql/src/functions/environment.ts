import type { Collation } from '@colonnade/catalog';
import type { Column } from '../plan/expression.ts';
import type { SystemCatalog } from './catalog/system-catalog.ts';

/** What is fixed for one statement, and becomes literals in its plan. */
export interface Environment {
  /** When the transaction started, and when the statement did, in microseconds since 1970. */
  readonly now: bigint;
  readonly statementStart: bigint;
  /** Stand for those two, in a statement that is bound once for many runs. */
  readonly clocks?: Readonly<Record<'now' | 'statementStart', Column>>;
  readonly timeZone: string;
  /** The zone of a `timestamptz` constant that names none, if that is not the session's. */
  readonly literalZone?: string;
  /** That of the call which is being resolved. */
  readonly collation?: Collation;
  /** The database's, unless it is C.UTF-8. */
  readonly defaultCollation?: Collation | undefined;
  readonly database: string;
  readonly schema: string | null;
  readonly sessionUser: string;
  readonly currentUser: string;
  /** The role that owns what the session creates: the current user, or its default role. */
  readonly currentRole: string;
  readonly version: string;
  /** What `pg_backend_pid` gives. */
  readonly process?: () => number;
  readonly catalog?: SystemCatalog;
}
