import { checkFormat } from '@colonnade/protocol';
import type { CatalogObjects, Collection, Epoch } from './cluster.ts';
import type { Incarnation } from './incarnations.ts';
import type { SlotAction } from './replication/replication-slots.ts';
import type { ProgressAction } from './replication/subscriptions.ts';
import type { RowSet } from './row-sets.ts';
import type { Segment } from './segments.ts';
import type { Spent } from './spent.ts';

const ENTRY_FORMAT = 2;

export type CatalogAction =
  | { [C in Collection]: { readonly kind: 'put'; readonly into: C; readonly object: CatalogObjects[C] } }[Collection]
  | { readonly kind: 'drop'; readonly from: Collection; readonly key: string | number };

export interface SegmentRows {
  readonly segment: string;
  readonly ids: RowSet;
}

export type DataAction = { readonly table: number } & (
  | {
      readonly kind: 'addSegments';
      readonly cause: 'insert' | 'update' | 'rewrite';
      readonly segments: readonly Segment[];
    }
  | { readonly kind: 'deleteRows'; readonly cause: 'delete' | 'update'; readonly rows: readonly SegmentRows[] }
  /** `named` is the table that the statement named, of which this one may be a partition. */
  | { readonly kind: 'truncate'; readonly cause: 'truncate' | 'rewrite'; readonly named?: number | undefined }
  /** `added` has the rows of `removed`, but for the deleted ones named there. Rows keep their ids. */
  | { readonly kind: 'rewrite'; readonly removed: readonly SegmentRows[]; readonly added: readonly Segment[] }
  /** Writes made under the old definition may no longer commit. If the rows were `checked`, none may have come since. */
  | { readonly kind: 'constrain'; readonly checked: boolean }
  /** New values of unique keys, found free at `checkedAt`. Without their `hashes`, they may be any. */
  | { readonly kind: 'claimKeys'; readonly checkedAt: number; readonly hashes?: readonly number[] | undefined }
  | { readonly kind: 'recordLoad'; readonly id: string }
);

/** It applies only if the segment's holders are still `from`. */
export interface HolderChange {
  readonly segment: string;
  readonly from: readonly string[];
  readonly to: readonly string[];
}

/** Some of the actions of a transaction that is too large for one entry. They have no effect until it commits. */
export interface Instalment {
  readonly transaction: string;
  readonly startedAt: number;
  readonly actions: readonly DataAction[];
}

export type Action =
  | CatalogAction
  | DataAction
  | SlotAction
  | ProgressAction
  | { readonly kind: 'instalment'; readonly instalment: Instalment }
  /** Stands for the actions of all the transaction's instalments, which may only add to tables that it makes. */
  | { readonly kind: 'applyInstalments'; readonly transaction: string }
  /** Only in a checkpoint, for segments that a subscription pins. */
  | { readonly kind: 'retire'; readonly of: number; readonly segments: readonly Segment[] }
  | { readonly kind: 'setHolders'; readonly of: number; readonly changes: readonly HolderChange[] }
  | { readonly kind: 'count'; readonly counter: string; readonly from: number; readonly to: number }
  | { readonly kind: 'spend'; readonly spent: Spent }
  | ({ readonly kind: 'epoch' } & Epoch)
  | { readonly kind: 'started'; readonly node: string; readonly incarnation: Incarnation }
  | { readonly kind: 'horizon'; readonly version: number };

/** A transaction that asks to commit. */
export interface Proposal {
  readonly transaction: string;
  /** The first version that it read, and the one that its actions follow from. */
  readonly startedAt: number;
  readonly snapshot: number;
  /** The ids of the tables that it makes. */
  readonly created: readonly number[];
  readonly actions: readonly Action[];
}

export interface Entry {
  readonly version: number;
  /** With the version, it names this entry among any that leaders have written and taken back. */
  readonly term: number;
  readonly transaction: string;
  readonly actions: readonly Action[];
}

export function put<C extends Collection>(into: C, object: CatalogObjects[C]): Action {
  return { kind: 'put', into, object } as Action;
}

export function drop(from: Collection, key: string | number): Action {
  return { kind: 'drop', from, key };
}

export function encodeEntry(entry: Entry): string {
  return JSON.stringify({ format: ENTRY_FORMAT, ...entry });
}

export function decodeEntry(text: string): Entry {
  const { format, ...entry } = JSON.parse(text) as Entry & { format: number };
  checkFormat(`entry ${entry.version} of the commit log`, format, ENTRY_FORMAT);
  return entry;
}
