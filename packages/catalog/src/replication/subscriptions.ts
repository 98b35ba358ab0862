import type { Catalog } from '../cluster.ts';
import type { StoredTable } from '../tables.ts';
import { withRoots } from './publications.ts';

/** A table of the publisher. Its rows go to the table that has the same name here, if that is a target. */
export interface PublishedName {
  /** The publisher's id or OID for it. */
  readonly id: number;
  readonly schema: string;
  readonly name: string;
}

export interface SubscribedTable extends PublishedName {
  /** The revision of the subscription that asked for a first copy of it, if the subscriber has to fetch one. */
  readonly copy?: number | undefined;
}

/** A table here that the subscription took when it was created or last refreshed. It writes no other. */
export interface Target {
  readonly table: number;
  /** The publisher's id for the table that it was taken for. */
  readonly source: number;
  /** That table's names at earlier refreshes, which changes that are still on their way may have. */
  readonly formerly: readonly Omit<PublishedName, 'id'>[];
}

export interface Subscription {
  readonly id: number;
  readonly database: number;
  readonly name: string;
  readonly owner: number;
  /** Counts its changes. Work that was begun under an earlier one cannot commit. */
  readonly revision: number;
  readonly enabled: boolean;
  readonly sealedConnection: string;
  /** The connection as it may be shown. */
  readonly publisher: string;
  readonly publications: readonly string[];
  readonly slot: string | undefined;
  /** Tells its slot from another of that name: the slot's id, or the system identifier that PostgreSQL had at first. */
  readonly origin: string;
  readonly tables: readonly SubscribedTable[];
  readonly targets: readonly Target[];
  /** The publisher's ids for the tables that a refresh has let go of. */
  readonly released: readonly number[];
  /** It came from a backup, and has not been enabled since. So its slot is still the original's. */
  readonly restored?: boolean | undefined;
  /** The position of a commit of the publisher that is passed over. */
  readonly skip?: string | undefined;
}

export interface SubscriptionStatus {
  readonly state: 'copying' | 'streaming' | 'waiting' | 'stopped';
  /** Since when, in milliseconds from 1970, it may have lacked something that the publisher had. */
  readonly behindSince?: number | undefined;
  readonly pinnedBytes?: number | undefined;
  readonly error?: SubscriptionError | undefined;
}

export interface SubscriptionError {
  readonly code: string;
  readonly message: string;
  /** The subscription's, when it failed. */
  readonly revision?: number | undefined;
  /** Of the commit that cannot be applied. */
  readonly position?: string | undefined;
}

/** A stretch of PostgreSQL's log, with the last commit that some publications have in it. */
export interface LogSpan {
  readonly from: string;
  /** Without it, the span goes up to the subscription's position. */
  readonly to?: string | undefined;
  readonly publications: readonly string[];
  readonly last?: { readonly lsn: string; readonly time: string } | undefined;
}

/** What tells the PostgreSQL that has been followed from a restored copy of it, and from another server. */
export interface History {
  readonly system: string;
  readonly version: number;
  readonly timeline?: number | undefined;
  /** The id of a late transaction there. */
  readonly xid?: number | undefined;
  /** From the last commit that was read up to the position: a span for each set of publications since. */
  readonly read: readonly LogSpan[];
  /** From the position up to each first copy that is ahead of it. */
  readonly copied: readonly LogSpan[];
  /** The `publisher` that was found to lack something that had been read. It is never followed again. */
  readonly lostAt?: string | undefined;
}

/** How far a subscription has come. It changes with each commit, so it is no part of the catalog. */
export interface Progress {
  readonly position: string;
  /** By the publisher's id: the first copies that have been made, and the position that each shows. */
  readonly copies: Readonly<Record<number, { readonly revision: number; readonly position: string }>>;
  readonly history?: History | undefined;
  readonly status: SubscriptionStatus;
}

/** What a subscriber has applied. A first copy from PostgreSQL leaves the position as it was. */
export type Applied = Pick<Progress, 'position' | 'copies'>;

/** Sets some of a subscription's progress, if it is still at the revision, and has applied just what `from` says. */
export interface ProgressAction {
  readonly kind: 'progress';
  readonly subscription: number;
  readonly revision?: number | undefined;
  readonly from?: Applied | undefined;
  readonly progress: Partial<Progress>;
}

export function subscriptionsIn(catalog: Catalog, database: number): Subscription[] {
  return [...catalog.subscriptions.values()].filter((subscription) => subscription.database === database);
}

/** Whether a subscription writes the table, or one that it is a partition of. */
export function isSubscribed(catalog: Catalog, table: StoredTable): boolean {
  const ids = withRoots(catalog, table).map(({ id }) => id);
  return [...catalog.subscriptions.values()].some(({ targets }) =>
    targets.some((target) => ids.includes(target.table)),
  );
}
