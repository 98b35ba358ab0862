// The rows that some of a transaction's actions have added or deleted, for queries to read. Nothing is copied: a
// deleted row is still in its segment.

import {
  type Action,
  ALL_ROWS,
  type ClusterState,
  dataOf,
  hasSegments,
  rowCount,
  type Segment,
  type StoredTable,
  unionOf,
  without,
} from '@colonnade/catalog';
import { groupBy } from '@colonnade/protocol';
import type { Relation } from '@colonnade/sql';
import { numberedRelation } from '../../queries/own-query.ts';
import { rowsIn } from '../keys.ts';

export interface Touched {
  readonly table: StoredTable;
  readonly segments: readonly Segment[];
  /** No fewer than there are. */
  readonly rows: number;
}

export type Addition = Action & { readonly kind: 'addSegments' };
export type Deletion = Action & { readonly kind: 'deleteRows' };

export const isAddition = (action: Action): action is Addition =>
  action.kind === 'addSegments' && action.cause !== 'rewrite';
export const isDeletion = (action: Action): action is Deletion => action.kind === 'deleteRows';

/** Those of the added rows that are still there. */
export function addedBy(state: ClusterState, actions: readonly Addition[]): Touched[] {
  return [...groupBy(actions, ({ table }) => table)].flatMap(([id, own]) => {
    const added = new Set(own.flatMap(({ segments }) => segments.map((segment) => segment.id)));
    const segments = dataOf(state, id).segments.filter((segment) => added.has(segment.id));
    return touched(state, id, segments, rowsIn(segments));
  });
}

export function deletedBy(state: ClusterState, actions: readonly Deletion[]): Touched[] {
  return [...groupBy(actions, ({ table }) => table)].flatMap(([id, own]) => {
    const deleted = own.flatMap(({ rows }) => rows);
    const bySegment = groupBy(deleted, ({ segment }) => segment);
    const segments = dataOf(state, id).segments.flatMap((segment) => {
      const sets = bySegment.get(segment.id)?.map(({ ids }) => ids);
      return sets ? [{ ...segment, deleted: without(ALL_ROWS, unionOf(sets)) }] : [];
    });
    return touched(
      state,
      id,
      segments,
      deleted.reduce((rows, { ids }) => rows + rowCount(ids), 0),
    );
  });
}

export function allRowsOf(state: ClusterState, id: number): Touched[] {
  const { segments } = dataOf(state, id);
  return touched(state, id, segments, rowsIn(segments));
}

function touched(state: ClusterState, id: number, segments: readonly Segment[], rows: number): Touched[] {
  const table = state.tables.get(id);
  return hasSegments(table) && segments.length > 0 ? [{ table, segments, rows }] : [];
}

/** Gathers the relations of one query, and the state in which they have only the touched rows. */
export class TouchedRelations {
  readonly relations: Record<string, Relation> = {};
  readonly state: ClusterState;
  readonly #data: Map<number, ReturnType<typeof dataOf>>;
  #count = 0;

  constructor(state: ClusterState) {
    this.#data = new Map(state.data);
    this.state = { ...state, data: this.#data };
  }

  /** A query of the rows, with the columns of these names as k0, k1 and so on, and then `row_id` if it is wanted. */
  select(parts: readonly Touched[], names: readonly string[], withRowId = false): string {
    const selects = parts.map(({ table, segments }) => {
      const id = -++this.#count;
      this.#data.set(id, { ...dataOf(this.state, table.id), segments });
      this.relations[`touched${-id}`] = numberedRelation({ ...table, id });
      const items = names.map((name, at) => `c${table.columns.findIndex((column) => column.name === name)} AS k${at}`);
      return `SELECT ${withRowId ? [...items, 'row_id'] : items} FROM touched${-id}`;
    });
    return unionOfAll(selects);
  }
}

/** It is balanced, so that a thousand partitions do not nest a thousand deep. */
function unionOfAll(selects: readonly string[]): string {
  if (selects.length < 2) return selects.join('');
  const half = selects.length >> 1;
  return `(${unionOfAll(selects.slice(0, half))}) UNION ALL (${unionOfAll(selects.slice(half))})`;
}
