// What the actions of a commit add to a replication slot's backlog. Replay calls this, so nothing here may cache by
// identity.

import { present } from '@colonnade/protocol';
import { partitioningColumns } from '../children.ts';
import type { ClusterState } from '../cluster.ts';
import type { DataAction } from '../data-actions.ts';
import { valueOfPart } from '../indexes.ts';
import { NO_ROWS } from '../row-sets.ts';
import { hasSegments } from '../table-kinds.ts';
import type { StoredTable } from '../tables.ts';
import { type Publication, publishes, replicaKey, withRoots } from './publications.ts';
import {
  backlogAfter,
  FIRST_POSITION,
  type PublishedChange,
  type PublishedTable,
  type ReplicationSlot,
  type ReplicationSlotAction,
  type ReplicationSlotDefinition,
  type TableChange,
} from './replication-slots.ts';

/** A table whose rows a slot follows, and the tables from it up to the one under whose name they are sent. */
type Lineage = readonly [StoredTable, ...StoredTable[]];

function lineageOf(
  state: ClusterState,
  { tables }: Pick<ReplicationSlotDefinition, 'tables'>,
  id: number,
): Lineage | undefined {
  const table = state.tables.get(id);
  if (!hasSegments(table)) return undefined;
  const roots = withRoots(state, table);
  const named = roots.findIndex((root) => tables.includes(root.id));
  return named < 0 ? undefined : [table, ...roots.slice(1, named + 1)];
}

/** The slot's publications that send this action. */
export function publicationsSending(
  state: ClusterState,
  slot: ReplicationSlotDefinition,
  action: DataAction,
): Publication[] {
  const lineage = lineageOf(state, slot, action.table);
  if (!lineage || !('cause' in action) || action.cause === 'rewrite') return [];
  // As in PostgreSQL, a truncate of some partitions is not one of the root that they are sent as.
  const named = action.kind === 'truncate' ? (action.named ?? action.table) : undefined;
  if (lineage.slice(0, -1).some(({ id }) => id === named)) return [];
  const operation = action.cause;
  return slot.publications
    .flatMap(({ id }) => state.publications.get(id) ?? [])
    .filter((publication) => publication.operations.includes(operation) && publishes(state, publication, lineage[0]));
}

type Backlog = ReplicationSlot['backlog'];

/** Nothing if the slot is gone. `append` may reuse a backlog that no other state has. */
export function slotAfter(
  state: ClusterState,
  action: ReplicationSlotAction,
  position: string | undefined,
  append: (backlog: Backlog, changes: Backlog) => Backlog,
): ReplicationSlot | undefined {
  if (action.kind === 'putSlot') {
    const old = state.replicationSlots.get(action.slot.id);
    const added = action.slot.tables.filter((table) => !old?.tables.includes(table));
    const copies = action.copy && position !== undefined ? firstCopies(state, added, position) : [];
    const confirmed = action.confirmed ?? old?.confirmed ?? FIRST_POSITION;
    return { ...action.slot, confirmed, backlog: append(withoutChangesOf(added, old?.backlog ?? []), copies) };
  }
  const slot = state.replicationSlots.get(action.slot);
  if (!slot || action.kind === 'dropSlot') return undefined;
  if (action.kind === 'backlog') return { ...slot, backlog: append(slot.backlog, action.changes) };
  const backlog = backlogAfter(slot, action.position);
  return backlog ? { ...slot, confirmed: action.position, backlog } : slot;
}

/** What a table had unread when it was let go of was given up. The positions stay, as the subscriber may be at one. */
function withoutChangesOf(tables: readonly number[], backlog: Backlog): Backlog {
  return backlog.map((change) => {
    const { position, table } = change;
    return tables.includes(table.id) ? { kind: 'unpublished', rows: [], position, table } : change;
  });
}

export function changesOf(
  state: ClusterState,
  slot: ReplicationSlot,
  action: DataAction,
  position: string,
): PublishedChange[] {
  const lineage = lineageOf(state, slot, action.table);
  if (!lineage) return [];
  const change = publicationsSending(state, slot, action).length > 0 ? changeOf(action) : gapOf(slot, action);
  return change ? [{ ...change, position, table: publishedTable(state, lineage) }] : [];
}

function changeOf(action: DataAction): TableChange | undefined {
  if (action.kind === 'truncate') return { kind: 'truncate', rows: [] };
  if (action.kind === 'deleteRows') return { kind: 'remove', cause: action.cause, rows: action.rows };
  if (action.kind !== 'addSegments' || action.cause === 'rewrite') return undefined;
  const rows = action.segments.map(({ id, firstRow = 0, rows }) => ({ segment: id, ids: [firstRow, rows] }));
  return { kind: 'add', cause: action.cause, rows };
}

/** It only parts earlier changes from later ones, so one is enough. */
function gapOf({ backlog }: ReplicationSlot, action: DataAction): TableChange | undefined {
  if (!('cause' in action)) return undefined;
  const last = backlog.findLast(({ table }) => table.source === action.table)?.kind;
  return last === 'add' || last === 'remove' ? { kind: 'unpublished', rows: [] } : undefined;
}

function firstCopies(state: ClusterState, tables: readonly number[], position: string): PublishedChange[] {
  return [...state.data].flatMap(([id, { segments }]) => {
    const lineage = tables.length > 0 && segments.length > 0 && lineageOf(state, { tables }, id);
    if (!lineage) return [];
    const rows = segments.map((segment) => ({ segment: segment.id, ids: segment.deleted ?? NO_ROWS }));
    return [{ kind: 'copy' as const, rows, position, table: publishedTable(state, lineage) }];
  });
}

/** A partition's key is unique among its root's rows only with the columns that choose the partition. */
function publishedTable(state: ClusterState, [table, ...roots]: Lineage): PublishedTable {
  const { id, schema, name } = roots.at(-1) ?? table;
  const choosing = roots.flatMap((root) =>
    partitioningColumns(root).map((column) => valueOfPart(root, { column }).name),
  );
  const own = replicaKey(table)?.columns;
  const key = own ? table.columns.filter((column) => own.includes(column.id) || choosing.includes(column.name)) : [];
  const named = { id, schema: present(state.schemas.get(schema)).name, name };
  return { ...named, source: table.id, columns: table.columns, key: key.map((column) => column.id) };
}
