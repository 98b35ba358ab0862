// What a kind of foreign server must provide. Each kind is a folder, and a line in wrappers.ts.
import type { ForeignTable, Options, SqlType } from '@colonnade/catalog';
import type { Batch, Kernel } from '@colonnade/kernel';
import type { Branch, Environment, RemoteDialect } from '@colonnade/sql';
import type { Login } from './login.ts';
import type { OptionRules } from './options.ts';
import type { RemoteClusters } from './remote-clusters.ts';

export interface TableLocation {
  readonly schema: string;
  readonly name: string;
}

/** A foreign table under the names that its server knows. */
export interface LocatedTable extends TableLocation {
  /** By id, with their declared types. */
  readonly columns: ReadonlyMap<number, { readonly name: string; readonly type: SqlType }>;
}

export interface FoundColumn {
  readonly name: string;
  /** As the server writes it. */
  readonly nativeType: string;
  /** The type that holds its values, if we have one. */
  readonly type: SqlType | undefined;
}

export interface FoundTable<Column extends FoundColumn = FoundColumn> {
  readonly name: string;
  readonly columns: readonly Column[];
  /** A guess. */
  readonly rows: number | undefined;
  /** Its rows are also another table's. */
  readonly isPartition?: boolean;
}

/** A server as one statement reads it: under one snapshot, if it has them, until it is closed. */
export interface ForeignSource {
  /**
   * Set if `prepare` may wait for other statements to end, and then holds a place until `close`. Sources that have
   * the same one are the same login to the same database.
   */
  readonly queue?: string | undefined;
  /** Looks the tables up, and gives a guess at the rows of each. */
  prepare(tables: readonly ForeignTable[], signal: AbortSignal): Promise<(number | undefined)[]>;
  /** For the tables that have been prepared so far. */
  dialect(): RemoteDialect;
  /** May be called again before the rows have ended. `alone` says that nothing else needs the same snapshot. */
  run(branch: Branch, alone: boolean, signal: AbortSignal): AsyncGenerator<Batch>;
  /** Undefined if there is no such schema. */
  list(schema: string, signal: AbortSignal): Promise<FoundTable[] | undefined>;
  close(): void;
}

export interface Visit {
  readonly login: Login;
  readonly environment: Environment;
  /** The clusters that the statement has come by way of, and this one. */
  readonly via: readonly string[];
  locate(table: ForeignTable): LocatedTable;
}

/** Keeps the connections of a process to servers of one kind. */
export interface Connector {
  open(visit: Visit, signal: AbortSignal): Promise<ForeignSource>;
  close(): void;
}

export interface Wrapper {
  readonly serverOptions: OptionRules;
  readonly tableOptions: OptionRules;
  /** From the options of a server and of a user mapping. `role` is the local user's name. */
  login(options: Options, role: string): Login;
  /** Where a table is, and the options that say so. */
  locate(options: Options, local: TableLocation, login: Login): TableLocation;
  optionsFor(location: TableLocation): Options;
  connector(kernel: Kernel, clusters: RemoteClusters): Connector;
}
