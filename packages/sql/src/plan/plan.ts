import type { Bound, DocumentPath, ForeignTable, RemoteTable, SqlType, StoredTable } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { AggregateCall, Call, Column, Expression, Frame, SortKey } from './expression.ts';

export interface Scan {
  readonly kind: 'scan';
  readonly table: StoredTable | RemoteTable | ForeignTable;
  readonly columns: readonly Column[];
  /** The id in `table` of each of `columns`. A remote table's columns have the other side's types. */
  readonly sources: readonly number[];
  /** Set by the planner: only these shards can hold a wanted row. */
  readonly shards?: readonly number[] | undefined;
  /** Set by the planner: rows outside these are not wanted. The scan leaves out all of them only if `isEnforced`. */
  readonly bounds?: readonly Bound[] | undefined;
  /** Set by the planner, for another system's table that the data nodes read. */
  readonly splits?: SplitReading | undefined;
  /** Set for the kernel: a row may be left out if a join's set of keys lacks its value at a position of `columns`. */
  readonly keyTests?: readonly { readonly column: number; readonly keySet: number }[] | undefined;
  /** Set for the kernel: a row may be left out if another that is kept has its value at this position of `columns`. */
  readonly distinctBy?: number | undefined;
  /** Set for the kernel: rows that agree at the positions `keys` may be given as one, with their totals at `sums`. */
  readonly merging?: { readonly keys: number[]; readonly sums: number[] } | undefined;
  /** Set for the kernel: a row may be left out once enough that come before it have reached a limit. */
  readonly leading?: node.Leading | undefined;
  /** Set for the kernel: what those of `sources` are that the table lacks. */
  readonly paths?: readonly { readonly id: number; readonly type: SqlType; readonly path: DocumentPath }[] | undefined;
}

export interface SplitReading {
  /** They share the table's splits among them. With none, each node that runs the scan reads them all. */
  readonly nodes: readonly string[];
  /** Rows outside these are not wanted, but may be given. */
  readonly bounds: readonly Bound[];
  /** A node may stop once it has given this many rows. */
  readonly wanted?: number | undefined;
}

/** Rows that the coordinator holds: a system table, or what a client is inserting. */
export interface Provided {
  readonly kind: 'provided';
  readonly name: string;
  readonly columns: readonly Column[];
  /** The position among the provided columns of each of `columns`. */
  readonly sources: readonly number[];
}

/** The rows that another fragment sent to this site; `columns` match that fragment's by position. */
export interface Receive {
  readonly kind: 'receive';
  readonly fragment: number;
  readonly columns: readonly Column[];
}

/** With no rows it is the empty relation; with one row and no columns, the input of a SELECT without FROM. */
export interface Values {
  readonly kind: 'values';
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Expression[])[];
}

/** Set-returning calls, in step and padded with NULL, one for each of `columns`. */
export interface Generate {
  readonly kind: 'generate';
  readonly calls: readonly Call[];
  readonly columns: readonly Column[];
  readonly ordinality?: Column | undefined;
}

export interface Filter {
  readonly kind: 'filter';
  readonly input: Plan;
  readonly condition: Expression;
}

/** Gives exactly its items. An item whose expression is its own column passes that column on. */
export interface Project {
  readonly kind: 'project';
  readonly input: Plan;
  readonly items: readonly { readonly column: Column; readonly expression: Expression }[];
}

/** `semi` and `anti` give the left columns only. A right join is a left join with its sides swapped. */
export interface Join {
  readonly kind: 'join';
  readonly type: 'inner' | 'left' | 'full' | 'semi' | 'anti';
  readonly left: Plan;
  readonly right: Plan;
  readonly condition: Expression;
  /** `right` is computed for each row of `left`, whose columns it may read. */
  readonly lateral: boolean;
  /** Set by the planner: the kernel holds `left` in the hash table, not `right`. */
  readonly hashesLeft?: boolean | undefined;
}

/** Gives `groups`, then the aggregates. DISTINCT is this with no aggregate. */
export interface Aggregate {
  readonly kind: 'aggregate';
  readonly input: Plan;
  readonly groups: readonly Column[];
  readonly aggregates: readonly { readonly column: Column; readonly call: AggregateCall }[];
  /**
   * Grouping sets, as subsets of `groups`. A set gives NULL for the groups that it lacks, so here `groups` are
   * columns that no aggregate reads. `grouping(…)` is an aggregate call whose arguments are groups.
   */
  readonly sets?: readonly (readonly Column[])[] | undefined;
}

/** Gives the input's columns, then one for each function. */
export interface Window {
  readonly kind: 'window';
  readonly input: Plan;
  readonly partition: readonly Column[];
  readonly order: readonly SortKey[];
  readonly functions: readonly { readonly column: Column; readonly call: AggregateCall; readonly frame?: Frame }[];
}

/** ORDER BY, OFFSET and LIMIT, each optional. The order holds through the projects, filters and limits above. */
export interface Sort {
  readonly kind: 'sort';
  readonly input: Plan;
  readonly keys: readonly SortKey[];
  readonly limit?: bigint | undefined;
  readonly offset?: bigint | undefined;
}

/**
 * Gives its input's rows, in their order. Nothing above it that could leak a value is evaluated on a row that the input
 * leaves out. The input reads no outer column.
 */
export interface Barrier {
  readonly kind: 'barrier';
  readonly input: Plan;
  /** What it guards, for people. */
  readonly name: string;
  /** The reader may not see those rows, so no count or estimate that is shown may tell of them either. */
  readonly confidential: boolean;
}

/** One input of an operator that matches columns by position. The types already agree. */
export interface Branch {
  readonly plan: Plan;
  readonly columns: readonly Column[];
}

/** UNION ALL, and a merge table. */
export interface Union {
  readonly kind: 'union';
  readonly columns: readonly Column[];
  /** A constraint is true of every row of its member, and reads the union's columns. */
  readonly members: readonly (Branch & { readonly name?: string; readonly constraint?: Expression | undefined })[];
}

/** A replica table: any one member will do. */
export interface Choice {
  readonly kind: 'choice';
  readonly table: number;
  readonly name: string;
  readonly columns: readonly Column[];
  readonly members: readonly (Branch & { readonly table: number; readonly name: string })[];
}

export interface SetOperation {
  readonly kind: 'setOperation';
  readonly operator: 'intersect' | 'except';
  readonly all: boolean;
  readonly columns: readonly Column[];
  readonly left: Branch;
  readonly right: Branch;
}

/** Computes `definition` once, for the references in `input`. A CTE that is used once is inlined instead. */
export interface With {
  readonly kind: 'with';
  readonly id: number;
  readonly name: string;
  readonly definition: Branch;
  readonly input: Plan;
}

/** Within `step`, a reference to `id` reads the rows of the last round. */
export interface Recursion {
  readonly kind: 'recursion';
  readonly id: number;
  readonly name: string;
  readonly distinct: boolean;
  readonly columns: readonly Column[];
  readonly anchor: Branch;
  readonly step: Branch;
}

/** Reads an enclosing `with` or `recursion`, by position. */
export interface Reference {
  readonly kind: 'reference';
  readonly id: number;
  readonly columns: readonly Column[];
}

export type Plan =
  | Scan
  | Provided
  | Receive
  | Values
  | Generate
  | Filter
  | Project
  | Join
  | Aggregate
  | Window
  | Sort
  | Barrier
  | Union
  | Choice
  | SetOperation
  | With
  | Recursion
  | Reference;
