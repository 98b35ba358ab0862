import { checkFormat } from '@colonnade/protocol';
import type { CatalogObjects, Collection } from './cluster.ts';
import type { Segment } from './segments.ts';

export const ENTRY_FORMAT = 1;

export type Action =
  | { [C in Collection]: { readonly kind: 'put'; readonly into: C; readonly object: CatalogObjects[C] } }[Collection]
  | { readonly kind: 'drop'; readonly from: Collection; readonly key: string | number }
  | {
      readonly kind: 'addSegments';
      readonly table: number;
      readonly cause: 'insert';
      readonly segments: readonly Segment[];
    }
  /** The table's rows were checked against a new rule, so this and a concurrent write cannot both commit. */
  | { readonly kind: 'constrain'; readonly table: number };

/** A transaction that asks to commit. */
export interface Proposal {
  readonly transaction: string;
  /** The version that it read. */
  readonly snapshot: number;
  readonly actions: readonly Action[];
}

export interface Entry {
  readonly version: number;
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
