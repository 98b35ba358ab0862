// What a running statement offers, in parts. A function asks for the least part that will do, so its signature says
// whether it looks up names, binds, reads rows, changes the catalog or writes rows.

import type { ClusterState, Database, Rights, Role, SqlType, Table, Value } from '@colonnade/catalog';
import type { RemoteSites } from '@colonnade/executor';
import type { Chunk, Field } from '@colonnade/kernel';
import type { DistributedPlan } from '@colonnade/planner';
import type { query } from '@colonnade/protocol';
import type { Branch, ColumnMaker, Environment, ListStaging, Statement } from '@colonnade/sql';
import type { Transaction } from '@colonnade/transaction';
import type { Authority } from './authority.ts';
import type { Process } from './process.ts';
import type { RunningQuery } from './running-queries.ts';
import type { Services } from './services.ts';
import type { Session, SessionSettings } from './session.ts';
import type { Stages } from './stages.ts';
import type { StatementLocks } from './statement-locks.ts';

/** The next statements of a transaction block, which are this one again with other parameters. */
export interface Repeats {
  readonly parameters: readonly (readonly query.Parameter[])[];
  /** Is called if the statement has carried them all out too, each with the same outcome as its own. */
  readonly onDone: () => void;
}

export interface Request extends query.Query {
  /** If the caller has parsed the text already. */
  readonly statement?: Statement;
  /** Is told the columns of the result before anything is committed, and may refuse them. */
  readonly onFields?: (fields: readonly Field[]) => void;
  /** The caller reads the header that gives an array's shape. Any other gets an error in place of such an array. */
  readonly readsShapes?: boolean;
  readonly repeats?: Repeats | undefined;
}

export interface SystemRelation {
  readonly schema: string;
  readonly name: string;
  /** The two names together. */
  readonly key: string;
  readonly columns: readonly { readonly name: string; readonly type: SqlType; readonly notNull?: boolean }[];
  /** `tableoid` and `xmin`, where PostgreSQL has a table and not a view. */
  readonly system?: SystemRelation['columns'] | undefined;
}

/** Who asks, where, and at which snapshot. It can change nothing. */
export interface NameContext {
  readonly state: ClusterState;
  readonly database: Database;
  readonly session: Session | undefined;
  readonly settings: SessionSettings;
  readonly user: Role;
  /** While a stored query runs with its owner as the user: whose statement it is, and whose limits apply. */
  readonly askedBy?: Role | undefined;
  /** Whose privileges apply: the user, unless SET ROLE has chosen another. */
  readonly actor: Role;
  /** What privileges are judged by. */
  readonly authority: Authority;
  readonly rights: Rights;
  readonly systemTables: readonly SystemRelation[];
}

export interface BindingContext extends NameContext {
  readonly environment: Environment;
  readonly newColumn: ColumnMaker;
  readonly request: Request;
  /** Whether what has been bound has the time in it, or anything of the system catalog, and so must not be kept. */
  readsMoment: boolean;
  lists: ListStaging | undefined;
}

/** Changes the catalog, and touches no row. */
export interface DefinitionContext extends NameContext {
  readonly transaction: Transaction;
  /** Who owns what the statement creates. */
  readonly owner: Role;
  /** The name of the node that the statement came to. */
  readonly node: string;
  readonly notices: string[];
  newId(): Promise<number>;
}

/** Runs queries. */
export interface ReadContext extends BindingContext {
  readonly transaction: Transaction;
  readonly running: RunningQuery;
  readonly process: Process;
  readonly processes: Services['processes'];
  /** Without this, as for a subscription's changes, writes take no locks. */
  readonly locks: StatementLocks | undefined;
  /** The latest state, which may be past the snapshot. */
  head(): Promise<ClusterState>;
  /** Carries out a call of `set_config` within a query. */
  setWithin(args: readonly Value[]): string;
  readonly signal: AbortSignal;
  readonly notices: string[];
  readonly stages: Stages;
  readonly worker: Services['worker'];
  readonly logDisks: Services['logDisks'];
  readonly remotes: RemoteSites;
  /** The columns at these positions, of the system table with this key. */
  systemChunk(key: string, sources: readonly number[]): Promise<Chunk>;
  /** Throws unless the members of each replica table that a plan mixes hold the same rows. */
  checkReplicas(mixed: DistributedPlan['mixedReplicas']): Promise<void>;
  readonly counters: Services['counters'];
  /** Where the sequences stood when the statement began, which is no part of its snapshot. */
  readonly positions: ClusterState['positions'];
  /** Carries out a query's calls of sequence functions, and gives it with their values. */
  withSequenceValues(query: Branch, state: ClusterState): Promise<Branch>;
  /** How other clusters know a table of this one. */
  identityOf(table: Table): string;
}

/** Writes rows, which may need a partition to be made. */
export interface WriteContext extends ReadContext, DefinitionContext {
  /** For a query that `owner` wrote and will read the rows of. It gets none of the statement's own privileges. */
  asOwner<T>(owner: Role, work: (context: WriteContext) => Promise<T>): Promise<T>;
}

/** Any other service of the node is asked for by name. */
export interface Using<Name extends keyof Services> {
  readonly services: Pick<Services, Name>;
}

/** All the parts. Only what hands a statement on to any feature takes this. */
export type StatementContext = WriteContext & Using<keyof Services>;
