// What upkeep, and writes to their tables, do to the covers of live views.
import { dataOf } from '../cluster.ts';
import type { DataAction } from '../data-actions.ts';
import { idsWithin } from '../history/undo.ts';
import type { Cover, CoverAction, CoveredTable, CoverPart } from '../live/records.ts';
import { intersection, intersects, NO_ROWS, type RowSet, unionOf, without } from '../row-sets.ts';
import { isLive } from '../table-kinds.ts';
import type { Table } from '../tables.ts';
import type { Draft } from './draft.ts';

/** Fresh ids are taken in blocks of so many, so most inserts change nothing here. */
const FRESH_BLOCK = 2 ** 16;

const rowsOf = (parts: readonly Pick<CoverPart, 'rows'>[]): RowSet => unionOf(parts.map(({ rows }) => rows));

export function applyToCover(draft: Draft, action: CoverAction): void {
  const { state } = draft;
  const { view } = action;
  const cover = state.covers.get(view);
  if (action.kind === 'replaceParts') replaceParts(draft, action);
  else if (action.kind === 'sealParts') cover && sealParts(draft, view, cover, action.tables);
  else if (action.kind === 'restoreCover')
    draft
      .map('covers')
      .set(view, { ...action.cover, tables: draft.appended(cover?.tables ?? [], action.cover.tables) });
  else if (isLive(state.tables.get(view))) {
    draft.retire(view, dataOf(state, view).segments);
    draft.update(view, { segments: [] });
    if (action.cover) draft.map('covers').set(view, action.cover);
    else draft.map('covers').delete(view);
  }
}

function sealParts(draft: Draft, view: number, cover: Cover, ids: readonly number[]): void {
  const { state } = draft;
  const old = new Map(cover.tables.map((covered) => [covered.table, covered]));
  const tables = ids.map((table): CoveredTable => {
    const used = unionOf(dataOf(state, table).segments.map(idsWithin));
    const { parts = [], fresh = used } = old.get(table) ?? {};
    old.delete(table);
    // With the unused rest of a block, each later insert would have to take its ids out of the part.
    const rows = intersection(fresh, used);
    const sealed = rows.length > 0 ? [{ id: `${state.version}`, rows, changedAt: 0 }] : [];
    return { table, fresh: NO_ROWS, parts: [...parts, ...sealed] };
  });
  for (const { parts } of old.values()) discard(draft, view, parts);
  draft.map('covers').set(view, { ...cover, tables });
}

function replaceParts(draft: Draft, { view, of, replaced, added }: CoverAction & { kind: 'replaceParts' }): void {
  const cover = draft.state.covers.get(view);
  const covered = cover?.tables.find(({ table }) => table === of);
  const old = covered?.parts.filter(({ id }) => replaced.includes(id)) ?? [];
  const fits = cover && covered && old.length === replaced.length;
  discard(draft, view, fits ? old : added);
  if (!fits) return;
  const kept = covered.parts.filter((part) => !old.includes(part));
  const taken = unionOf([covered.fresh, rowsOf(kept)]);
  const changedAt = Math.max(...old.map((part) => part.changedAt));
  const made = added.map((part, at) => {
    return { ...part, id: `${draft.state.version}.${at}`, rows: without(part.rows, taken), changedAt };
  });
  replaceTable(draft, view, cover, covered, { ...covered, parts: [...kept, ...made] });
}

/** Deletes the stored rows of these parts. */
function discard(draft: Draft, view: number, parts: readonly Pick<CoverPart, 'stored'>[]): void {
  const ids = rowsOf(parts.flatMap(({ stored }) => stored ?? []));
  if (ids.length === 0 || !draft.state.tables.has(view)) return;
  const segments = dataOf(draft.state, view).segments.flatMap((segment) => {
    const range = idsWithin(segment);
    if (!intersects(range, ids)) return segment;
    const deleted = unionOf([segment.deleted ?? NO_ROWS, intersection(range, ids)]);
    if (without(range, deleted).length > 0) return { ...segment, deleted };
    draft.retire(view, [segment]);
    return [];
  });
  draft.update(view, { segments });
}

function replaceTable(draft: Draft, view: number, cover: Cover, old: CoveredTable, next?: CoveredTable): void {
  if (!next) discard(draft, view, old.parts);
  const tables = cover.tables.flatMap((covered) => (covered === old ? (next ?? []) : covered));
  draft.map('covers').set(view, { ...cover, tables });
}

/** `change` gives nothing if no part of the table holds any more. */
function changeTable(draft: Draft, id: number, change: (old: CoveredTable) => CoveredTable | undefined): void {
  for (const [view, known] of draft.state.covers) {
    const cover = known.others.includes(id) ? { ...known, changedAt: draft.state.version } : known;
    const old = cover.tables.find(({ table }) => table === id);
    const next = old && change(old);
    if (old && next !== old) replaceTable(draft, view, cover, old, next);
    else if (cover !== known) draft.map('covers').set(view, cover);
  }
}

/** Comes after the action has been applied to the table's rows. */
export function uncoverWritten(draft: Draft, action: DataAction): void {
  const { covers, version } = draft.state;
  if (covers.size === 0) return;
  if (action.kind === 'truncate') uncover(draft, action.table);
  if (action.kind === 'addSegments') {
    const isNew = action.cause !== 'rewrite' && action.segments.every(({ firstRow }) => firstRow !== undefined);
    changeTable(draft, action.table, (old) => (isNew ? withAdded(old, action.segments.map(idsWithin)) : undefined));
  }
  if (action.kind === 'deleteRows')
    changeTable(draft, action.table, (old) => {
      const ids = unionOf(action.rows.map((rows) => rows.ids));
      const parts = old.parts.map((part) => (intersects(part.rows, ids) ? { ...part, changedAt: version } : part));
      return { ...old, parts };
    });
  // Only rows that are lost for good are added in this way to a view, and then its parts are no longer whole.
  if (action.kind === 'addSegments' && action.cause === 'rewrite')
    if (covers.has(action.table)) applyToCover(draft, { kind: 'cover', view: action.table });
}

function withAdded(old: CoveredTable, ranges: readonly RowSet[]): CoveredTable {
  const ids = unionOf(ranges);
  if (without(ids, old.fresh).length === 0) return old;
  const parts = old.parts.map((part) =>
    intersects(part.rows, ids) ? { ...part, rows: without(part.rows, ids) } : part,
  );
  const blocks = (ranges as readonly (readonly [number, number])[]).map(([first, count]): RowSet => {
    const start = first - (first % FRESH_BLOCK);
    return [start, Math.ceil((first + count - start) / FRESH_BLOCK) * FRESH_BLOCK];
  });
  const free = parts.reduce((left, { rows }) => without(left, rows), unionOf(blocks));
  return { ...old, parts, fresh: unionOf([old.fresh, free]) };
}

/** For a table or a view that is emptied or dropped. */
export function uncover(draft: Draft, id: number): void {
  if (draft.state.covers.has(id)) draft.map('covers').delete(id);
  changeTable(draft, id, () => undefined);
}

/** A signature knows a column by its name, which must not come to mean other values. */
export function uncoverRedefined(draft: Draft, next: Table): void {
  const old = draft.state.tables.get(next.id);
  if (!old || draft.state.covers.size === 0) return;
  const meanings = ({ columns }: Table): string[] =>
    columns.map(({ id, name, missing }) => JSON.stringify([id, name, missing]));
  const kept = new Set(meanings(next));
  if (!meanings(old).every((meaning) => kept.has(meaning))) changeTable(draft, next.id, () => undefined);
}
