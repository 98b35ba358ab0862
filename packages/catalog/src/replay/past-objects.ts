// Notes what an object was, before an action defines it anew or drops it.
import type { Database } from '../cluster.ts';
import { periodOf } from '../history/reach.ts';
import { type CatalogObject, kindIn, type ObjectCollection } from '../kinds/registry.ts';
import { positionIn } from '../sequences/positions.ts';
import type { Sequence } from '../sequences/sequence.ts';
import { hasSegments } from '../table-kinds.ts';
import type { Table } from '../tables.ts';
import type { Draft } from './draft.ts';
import { changeEra, forget } from './eras.ts';
import { commitTo, endEra, noteLoadsForgotten } from './past-rows.ts';

/** `next` is what it becomes, unless it is dropped. */
export function noteObject(draft: Draft, collection: ObjectCollection, id: number, next?: CatalogObject): void {
  const { state, commit } = draft;
  if (!commit) return;
  const object = state[collection].get(id);
  const either = next ?? object;
  if (!either || isTemporary(draft, collection, either)) return;
  commit.objects ??= new Map();
  const former = commit.objects.get(id) ?? {
    id,
    ...(object && { was: { collection, object } }),
    ...(object && collection === 'sequences' && { position: positionIn(state.positions, object as Sequence) }),
  };
  commit.objects.set(id, { ...former, dropped: next ? undefined : true });
  if (object && collection === 'tables') noteTable(draft, object as Table, next as Table | undefined);
  if (object && next && collection === 'databases') {
    const periods = [object, next].map((database) => periodOf(database as Database));
    if (periods[0] !== periods[1] && periods.includes(0)) forget(draft, id, commit.at);
  }
}

export function noteProgress({ state, commit }: Draft, subscription: number): void {
  if (!commit || commit.progress?.some((former) => former.subscription === subscription)) return;
  commit.progress = [...(commit.progress ?? []), { subscription, was: state.progress.get(subscription) }];
}

function isTemporary({ state }: Draft, collection: ObjectCollection, object: CatalogObject): boolean {
  const container = kindIn(collection).container?.(object);
  const schema = collection === 'schemas' ? object : state.schemas.get(container ?? -1);
  return schema !== undefined && 'session' in schema && schema.session !== undefined;
}

function noteTable(draft: Draft, old: Table, next: Table | undefined): void {
  const commit = commitTo(draft, old.id);
  if (!commit || !hasSegments(old)) return;
  if (!next) {
    noteLoadsForgotten(draft, old.id);
    endEra(draft, old.id);
    return;
  }
  const left = new Set(next.columns.map(({ id }) => id));
  const dropped = old.columns.filter(({ id }) => !left.has(id)).map((column) => ({ column, until: commit.at }));
  if (dropped.length > 0 && !commit.beganEra(old.id))
    changeEra(draft, old.id, ({ droppedColumns }) => ({ droppedColumns: [...droppedColumns, ...dropped] }));
}
