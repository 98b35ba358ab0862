import { BIGINT, INTEGER, type SqlType } from './types.ts';

export interface TableColumn {
  /** Permanent within its table: segments name their columns by it. */
  readonly id: number;
  readonly name: string;
  readonly type: SqlType;
  readonly notNull: boolean;
  /** The SQL of its DEFAULT. */
  readonly default?: string | undefined;
  /** The time zone in which the default was written, if one had been set. */
  readonly defaultZone?: string | undefined;
  readonly identity?: Identity | undefined;
  /** For a column that was added with a default: PostgreSQL's text, in UTC, for its value in segments that lack it. */
  readonly missing?: string | undefined;
  /** It is here only because a parent has it, and goes when no parent does. */
  readonly inherited?: boolean | undefined;
}

/** An identity or serial column. Its nth generated value, from 0, is `start + n * increment`. */
export interface Identity {
  readonly always: boolean;
  readonly start: number;
  readonly increment: number;
  /** The id of its latest restart. */
  readonly restart?: number | undefined;
  /** The ancestor whose column of the same name gives the values. */
  readonly from?: number | undefined;
}

/** The ids of two columns that every stored table has and no user sees. A row keeps its id for life. */
export const ROW_ID_COLUMN = 0;
/** The position of the row's segment in its table's list, at the snapshot that is read. */
export const SEGMENT_COLUMN = -1;
/** How many rows a row stands for. A scan that reads it may give others with the same counts, minima and maxima. */
export const WEIGHT_COLUMN = -2;
/** Is 1 in every row, so its sum counts the rows that a scan has merged. */
export const ONE_COLUMN = -3;

export type Placement =
  /** By the hash of `key`, a list of column ids. With no key, batch by batch. */
  | { readonly kind: 'sharded'; readonly layout: number; readonly key: readonly number[] }
  | { readonly kind: 'mirror' }
  | { readonly kind: 'single'; readonly shard: number };

export type Privilege = 'select' | 'insert' | 'update' | 'delete' | 'truncate' | 'usage' | 'create';

export const TABLE_PRIVILEGES: readonly Privilege[] = ['select', 'insert', 'update', 'delete', 'truncate'];
export const SCHEMA_PRIVILEGES: readonly Privilege[] = ['usage', 'create'];

export interface Grant {
  /** A role's id, or PUBLIC_ROLE. */
  readonly grantee: number;
  readonly privilege: Privilege;
}

export const PUBLIC_ROLE = 0;

interface TableBase {
  readonly id: number;
  readonly schema: number;
  readonly name: string;
  readonly owner: number;
  readonly grants: readonly Grant[];
  readonly columns: readonly TableColumn[];
  /** The stored tables that it inherits from, or the one that it is a partition of. Columns match by name. */
  readonly parents?: readonly number[] | undefined;
  /** Its share of its partitioned parent's rows. The default partition has those that no other takes. */
  readonly partition?: Partition | 'default' | undefined;
}

/** The first two are constraints, and the others come from CREATE INDEX. */
export interface Index {
  readonly kind: 'primaryKey' | 'unique' | 'uniqueIndex' | 'index';
  readonly name: string;
  readonly columns: readonly number[];
  /** On a partition: the name of its parent's index that this is a part of. */
  readonly partOf?: string | undefined;
}

/** A column by the name that it had when some stored SQL was written. */
export type NamedColumn = Pick<TableColumn, 'id' | 'name'>;

export interface Check {
  readonly name: string;
  readonly sql: string;
  /** The table and the columns, by the names that `sql` has for them. */
  readonly table: { readonly schema: string; readonly name: string };
  readonly columns: readonly NamedColumn[];
  /** The zone in which it was written, and is always read. */
  readonly timeZone: string;
  /** It reads neither the clock nor the session, so every row meets it for good. */
  readonly fixed: boolean;
  readonly noInherit?: boolean | undefined;
  /** It is here only because a parent has it. */
  readonly inherited?: boolean | undefined;
}

/** A foreign key. They are all declared NOT ENFORCED. */
export interface Reference {
  readonly name: string;
  readonly columns: readonly number[];
  /** What it refers to. It is void once that table, or one of those columns, has been dropped. */
  readonly table: number;
  readonly referenced: readonly number[];
}

export interface PartitionKey {
  readonly kind: Partition['kind'];
  readonly column: number;
  /** `partition_interval` and `retention`, as PostgreSQL's text for an interval. */
  readonly interval?: string | undefined;
  readonly retention?: string | undefined;
}

export interface StoredTable extends TableBase {
  readonly kind: 'stored';
  /** A partitioned table never has segments. Its placement and sort key are what its partitions take. */
  readonly partitionBy?: PartitionKey | undefined;
  readonly placement: Placement;
  readonly sortKey: readonly number[];
  readonly compression?: 'zstd' | undefined;
  readonly indexes: readonly Index[];
  readonly checks: readonly Check[];
  readonly references: readonly Reference[];
  /** The id of a dropped column is never used again. */
  readonly lastColumnId: number;
}

export interface RemoteTable extends TableBase {
  readonly kind: 'remote';
  /** `host:port` */
  readonly address: string;
  readonly database: string;
  readonly remoteSchema: string;
  readonly remoteName: string;
  /** The other side's type for each of `columns`, which may be narrower than the declared one. */
  readonly remoteTypes: readonly SqlType[];
  readonly user: string;
  /** Encrypted under the cluster's key. */
  readonly sealedPassword: string;
}

export type Options = Readonly<Record<string, string>>;

/** A table of a server. Its checks and NOT NULLs are the definer's word. */
export interface ForeignTable extends TableBase {
  readonly kind: 'foreign';
  readonly server: number;
  readonly options: Options;
  /** By the column's id. */
  readonly columnOptions: Readonly<Record<number, Options>>;
  readonly checks: readonly Check[];
  readonly lastColumnId: number;
  /** Set only in a plan, under a view or a table with members: its owner, whose user mapping is used. */
  readonly reader?: number | undefined;
}

/** The rows that a member may hold. Values are PostgreSQL's text, in UTC; a range excludes `to`. */
export type Partition = { readonly nulls: boolean } & (
  | { readonly kind: 'range'; readonly from?: string; readonly to?: string }
  | { readonly kind: 'values'; readonly values: readonly string[] }
);

export interface Member {
  readonly table: number;
  readonly partition?: Partition;
}

export interface MergeTable extends TableBase {
  readonly kind: 'merge';
  readonly partitionBy?: PartitionKey;
  readonly members: readonly Member[];
}

export interface ReplicaTable extends TableBase {
  readonly kind: 'replica';
  readonly members: readonly Member[];
}

export interface View extends TableBase {
  readonly kind: 'view';
  readonly sql: string;
  /** The time zone in which it was written, if one had been set. */
  readonly timeZone?: string | undefined;
  /** Its option `security_barrier`, if that was given. */
  readonly securityBarrier?: boolean | undefined;
  /** The system schemas in which its names were looked for, in order. Without it, that is `pg_catalog`. */
  readonly systemPath?: readonly string[] | undefined;
  /** The tables whose primary keys let it read columns that it does not group by. */
  readonly reliesOnKeys?: readonly number[] | undefined;
  /** What each table name in `sql` meant when the view was made. System tables are not listed. */
  readonly uses: readonly {
    readonly schema?: string;
    readonly name: string;
    readonly table: number;
    readonly columns: readonly (NamedColumn & { readonly read: boolean })[];
  }[];
}

export type Table = StoredTable | RemoteTable | ForeignTable | MergeTable | ReplicaTable | View;

/** Its own name and those of its indexes, which share one namespace in a schema. */
export function relationNamesOf(table: Table): string[] {
  return [table.name, ...('indexes' in table ? table.indexes.map(({ name }) => name) : [])];
}

export function checksOf(table: Table): readonly Check[] {
  return 'checks' in table ? table.checks : [];
}

export function withHiddenColumns(table: StoredTable): StoredTable {
  const hidden = [
    { id: ROW_ID_COLUMN, name: 'row id', type: BIGINT, notNull: true },
    { id: SEGMENT_COLUMN, name: 'segment', type: INTEGER, notNull: true },
  ];
  return { ...table, columns: [...table.columns, ...hidden] };
}

/** What is written of rows that keep their ids. */
export function columnsWithRowId(table: StoredTable): TableColumn[] {
  return withHiddenColumns(table).columns.filter(({ id }) => id >= ROW_ID_COLUMN);
}
