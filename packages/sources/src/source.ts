// What another system must provide to be read. Each kind of server is a folder, and a line in wrappers.ts.
import type { Bound, Collation, ForeignTable, Options, RemoteTable, SqlType, UserMapping } from '@colonnade/catalog';
import type { Batch, Field, Kernel } from '@colonnade/kernel';
import { type Branch, type Environment, type RemoteDialect, typesOf } from '@colonnade/sql';
import type { ColonnadeClients } from './colonnade/clients.ts';
import type { Export, ExportRequest, ExportWriter } from './exports.ts';
import type { Login } from './login.ts';
import type { MappingNames, OptionRules } from './options.ts';
import type { Division, Share, ShareRows } from './splits.ts';

export type ExternalTable = RemoteTable | ForeignTable;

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
  /** In a listing, if the server's own catalog defines its type or its elements' type. */
  readonly definition?: FoundType | undefined;
  /** In a listing, if it has a collation of its own. `ours` is the one that acts like it, if we have one. */
  readonly collation?: { readonly name: string; readonly ours: Collation | undefined } | undefined;
}

/** An enum has labels, and a composite type has fields. Any other is an extension's. */
export interface FoundType {
  readonly name: string;
  readonly array: boolean;
  readonly labels: readonly string[] | null;
  readonly fields?: readonly Omit<FoundColumn, 'nativeType'>[] | undefined;
}

export interface FoundTable<Column extends FoundColumn = FoundColumn> {
  readonly name: string;
  readonly columns: readonly Column[];
  /** A guess. */
  readonly rows: number | undefined;
  /** Its rows are also another table's. */
  readonly isPartition?: boolean;
}

/** Another system as one statement reads it: under one snapshot, if it has them, until it is closed. */
export interface Source<Split = unknown> {
  /**
   * Set if `prepare` may wait for other statements to end, and then holds a place until `close`. Sources that have
   * the same one are the same login to the same database.
   */
  readonly queue?: string | undefined;
  /** Looks the tables up, and gives a guess at the rows of each. Not called if the endpoint knows the dialect. */
  prepare?(tables: readonly ExternalTable[], signal: AbortSignal): Promise<(number | undefined)[]>;
  /** Whether the data nodes should read a table that has been prepared, if a plan needs all its rows. */
  hasSplits?(table: ForeignTable): boolean;
  /** For a table that the data nodes read. Each then calls its connector's `readShare`. */
  divide?(table: ForeignTable, bounds: readonly Bound[], signal: AbortSignal): Promise<Division>;
  /** What it computes exactly, over the tables that have been prepared so far. One that only has splits needs none. */
  dialect?(): RemoteDialect;
  /** Differs whenever the table's rows may. */
  versionOf?(table: ExternalTable, signal: AbortSignal): Promise<string | undefined>;
  /** With a dialect: parts whose rows, one after another, are the branch's. The coordinator reads them. */
  splits?(branch: Branch, signal: AbortSignal): Split[] | Promise<Split[]>;
  /** May be called again before the rows have ended. `alone` says that nothing else needs the same snapshot. */
  read?(split: Split, alone: boolean, signal: AbortSignal): AsyncGenerator<Batch>;
  close(): void;
}

export interface ServerSource<Split = unknown> extends Source<Split> {
  /** For IMPORT FOREIGN SCHEMA. Undefined if there is no such schema. */
  list(schema: string, signal: AbortSignal): Promise<FoundTable[] | undefined>;
  /** The columns of a table that is created with none. */
  infer?(options: Options, signal: AbortSignal): Promise<Field[]>;
  /** For COPY … TO SERVER. Each node then calls its connector's `writeShare`. */
  beginExport?(request: ExportRequest, signal: AbortSignal): Promise<Export>;
}

/** A database is sent a whole branch as one query. */
export interface SqlSplit {
  readonly sql: string;
  readonly types: readonly SqlType[];
}

export function sqlSplit(dialect: RemoteDialect, branch: Branch): SqlSplit {
  return { sql: dialect.print(branch), types: typesOf(branch) };
}

/** A system and a login to it, which have not been contacted. */
export interface Endpoint<Opened extends Source = Source> {
  /** The name of its site in a plan. */
  readonly name: string;
  /** What errors call it. */
  readonly label: string;
  /** If it is known without asking. */
  readonly dialect?: RemoteDialect;
  /** Set if the data nodes read all its tables. */
  readonly hasSplits?: boolean | undefined;
  /** What a data node needs to reach a server. */
  access?(): Access;
  /** The caller closes the source. */
  open(signal: AbortSignal): Promise<Opened>;
}

/** A server and a login to it, as plain data. */
export interface Access extends Omit<UserMapping, 'role'> {
  readonly wrapper: string;
  readonly label: string;
  readonly options: Options;
  /** The local user's name. */
  readonly role: string;
}

/** How to reach a server. */
export interface Contact {
  readonly login: Login;
  /** The server's own. */
  readonly options: Options;
  /** Those of the user mapping, by their options' names. */
  readonly secrets?: Options | undefined;
}

export interface Route {
  readonly environment: Environment;
  /** The clusters or tables that the statement has come by way of, this one last. */
  readonly via: readonly string[];
}

export interface Visit extends Route, Contact {
  locate(table: ForeignTable): LocatedTable;
}

/** What a node's settings say of other systems' files. */
export interface NodeFiles {
  /** The folders that a `file://` server may be in. */
  readonly roots: readonly string[];
  /** Whether a user mapping with no keys means the credentials that the node's machine has. */
  readonly cloudCredentials: boolean;
  /** The kernel can read and write here. It is made when it is first needed. */
  readonly directory: string;
  readonly cacheBytes: number;
  /** What running queries may hold beyond the cache. */
  readonly spillBytes: number;
  hasRoom(bytes: number): boolean;
}

/** Keeps the connections of a process to servers of one kind. */
export interface Connector {
  open(visit: Visit, signal: AbortSignal): Promise<ServerSource>;
  readShare?(contact: Contact, share: Share, signal: AbortSignal): Promise<ShareRows>;
  writeShare?(contact: Contact, work: Export['work'], signal: AbortSignal): ExportWriter;
  /** For one that keeps rows in memory between statements. Gives the bytes that it then has. */
  limitMemory?(bytes: number): number;
  close(): void | Promise<void>;
}

export interface Wrapper {
  readonly serverOptions: OptionRules;
  readonly tableOptions: OptionRules;
  /** What its user mappings call the two, if not `user` and `password`. */
  readonly mappingNames?: MappingNames;
  /** Set if the data nodes read all its tables. */
  readonly hasSplits?: boolean;
  /** Set if its sources can `infer`. */
  readonly infersColumns?: boolean;
  /** Whether a server with these options is read with no user mapping. */
  hasNoLogin?(options: Options): boolean;
  /** From the options of a server and of a user mapping. `role` is the local user's name. */
  login(options: Options, role: string): Login;
  /** Where a table is, and the options that say so. */
  locate(options: Options, local: TableLocation, login: Login): TableLocation;
  optionsFor(location: TableLocation): Options;
  connector(kernel: Kernel, clients: ColonnadeClients, files: NodeFiles): Connector;
}
