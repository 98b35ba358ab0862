import type { ForeignTable, Layout, RemoteTable, StoredTable, TableStatistics, Value } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { Branch, Column, ColumnMaker, Expression, Plan, printPlan, RemoteDialect, SortKey } from '@colonnade/sql';

/** `name` is unique among the sites of a statement, and is what users are shown. */
export type Site =
  /** The process that plans the statement. It reads no stored table, even where its node has shards. */
  | { readonly kind: 'coordinator'; readonly name: string }
  | { readonly kind: 'node'; readonly name: string }
  /** Runs only what its dialect can, over its own tables: it receives no exchange. */
  | { readonly kind: 'remote'; readonly name: string; readonly dialect: RemoteDialect };

/** What the planner knows of the cluster, at one snapshot. */
export interface Topology {
  readonly coordinator: Site;
  /** The data nodes thought to be up, the least loaded first. Each can read every mirror table. */
  readonly nodes: readonly Site[];
  /** The node that reads a shard for this statement. It may be down, and so not among `nodes`. */
  siteOfShard(shard: number): Site;
  siteOfRemote(table: RemoteTable | ForeignTable): Site;
  /** What its server has said of the table's size, if anything. */
  remoteRows?(table: RemoteTable | ForeignTable): number | undefined;
  /** Whether the data nodes read the table, in splits. Otherwise its site does. */
  hasSplits?(table: ForeignTable): boolean;
  /** Whether such a table is so small that any node reads it whole, as it would a mirror table. */
  isReadWhole?(table: ForeignTable): boolean;
  /** Of a table that has splits, once its source has been asked. */
  splitStatistics?(table: ForeignTable): TableStatistics | undefined;
  /** False for a site that has just failed this statement: avoid it where there is a choice. */
  reachable(site: Site): boolean;
  layout(id: number): Layout;
  /** The layouts besides its own by which some of a table's rows were placed. It has none unless it is being rebalanced. */
  otherLayouts(table: StoredTable): readonly number[];
  /** Whether the table has no segment. Unlike its statistics, this is exact. */
  isEmpty?(table: StoredTable): boolean;
  statistics(table: StoredTable): TableStatistics;
  /** The signature of what a live view has stored, if that can be read now. */
  coverOf?(view: number): string | undefined;
}

export interface PlanOptions {
  readonly topology: Topology;
  readonly newColumn: ColumnMaker;
  /** `client` ends on the coordinator, in order. `table` leaves each row once, on any site that is not remote. */
  readonly destination: 'client' | 'table';
  /** Told of each rule's result, the columns that it must give and those that it may read from outside. */
  readonly observe?: ((rule: string, result: Branch, outer: readonly Column[]) => void) | undefined;
}

/** Where a fragment's rows go. `reason` tells EXPLAIN why they had to move. */
export type Exchange = { readonly reason: string } & (
  | {
      readonly kind: 'gather';
      readonly to: Site;
      /** Each site's rows are in this order, and are merged so that they stay in it. One site's rows always do. */
      readonly order?: readonly SortKey[] | undefined;
    }
  | { readonly kind: 'broadcast'; readonly to: readonly Site[] }
  /** A row goes to `to[slots[hash slot of its keys]]`. */
  | {
      readonly kind: 'shuffle';
      readonly to: readonly Site[];
      readonly keys: readonly Column[];
      readonly slots: readonly number[];
    }
);

/** Only rows whose `key` is among those that `fragment` gathers are wanted. If they are too many, all are sent. */
export interface KeyFilter {
  readonly fragment: number;
  readonly key: Expression;
}

/**
 * Runs once on each of `sites`. There a scan reads a mirror table whole, and of any other stored table the shards that
 * are this site's by `siteOfShard`. A receive reads what its fragment sent to this site, which may be nothing, and
 * several receives may read one fragment. The plan has no choice.
 */
export interface Fragment {
  readonly id: number;
  readonly plan: Plan;
  /** What it sends: at least one column. */
  readonly columns: readonly Column[];
  readonly sites: readonly Site[];
  /** Only on a remote site. */
  readonly keyFilters?: readonly KeyFilter[] | undefined;
  /** Absent where the rows are the statement's result. */
  readonly exchange?: Exchange | undefined;
}

export interface DistributedPlan {
  /**
   * Each after those that it receives from. For a client, the last alone has no exchange. If it only picks columns
   * from a receive or a union of receives, under an optional LIMIT and OFFSET, rows stream through the coordinator;
   * only such a last fragment may rely on a gather's order.
   */
  readonly fragments: readonly Fragment[];
  /** Replica tables of which the plan reads several members: those must be found equal. */
  readonly mixedReplicas: readonly { readonly table: number; readonly members: readonly number[] }[];
  /** The names of the members of merge tables that need not be read. */
  readonly prunedMembers: readonly string[];
  /** Its fragments handle rows that the reader may not see, so what they count must not be shown. */
  readonly confidential?: boolean;
}

/** All that the executor needs of the planner, for one query. */
export interface Planner {
  /** Gives another plan if the sites have changed. */
  plan(topology: Topology): DistributedPlan;
  /** A step of its own, since a plan that is only explained, or only shows which tables are read, needs none. */
  lower(plan: DistributedPlan): LoweredPlan;
}

/** With what the sites run. Each fragment is in one of the three maps. */
export interface LoweredPlan extends DistributedPlan {
  readonly printed: ReadonlyMap<Fragment, PrintedFragment>;
  readonly constants: ReadonlyMap<Fragment, ConstantRows>;
  readonly remote: ReadonlyMap<Fragment, RemoteWork>;
  /** Other SQL for a fragment, if those that it receives from have sent far more or fewer rows than were expected. */
  revised(fragment: Fragment, rowsOf: (fragment: number) => number): PrintedFragment | undefined;
  /** By the fragment that it receives from, how many rows it was planned for. Other fragments' counts do not matter. */
  plannedFor(fragment: Fragment): ReadonlyMap<number, node.RowRange>;
}

export type ConstantRows = readonly (readonly Value[])[];

/** What a remote site is sent, and what is left to compute from those rows, which are provided. */
export interface RemoteQuery {
  readonly sent: Branch;
  readonly finish?: Branch | undefined;
}

/** `keyTests` come of the fragment's key filters, and so are known only once other fragments have run. */
export type RemoteWork = (keyTests: readonly Expression[]) => {
  /** They run first. A row from one is outside the bounds that `parent` has for `member`. */
  readonly searches: readonly (RemoteQuery & { readonly member: string; readonly parent: string })[];
  readonly query: RemoteQuery;
};

export type PrintedFragment = ReturnType<typeof printPlan> & {
  /** If the SQL only picks columns of its inputs, their positions. Otherwise none. */
  readonly picks: readonly number[];
  readonly totals: node.Totals | undefined;
};
