// The past is the present with the commits since undone. Rows never change and keep their ids, so that takes only sets of ids.

import { groupBy, present } from '@colonnade/protocol';
import { z } from 'zod';
import type { ClusterState } from '../cluster.ts';
import { OBJECT_COLLECTIONS } from '../kinds/registry.ts';
import { type Infer, number } from '../records/fields.ts';
import { intersection, NO_ROWS, type RowSet, unionOf, without } from '../row-sets.ts';
import type { Segment } from '../segments.ts';
import { runOf } from '../sequences/positions.ts';
import type { Sequence } from '../sequences/sequence.ts';
import { ROW_ID_COLUMN, type StoredTable } from '../tables.ts';
import { eraOf } from './reach.ts';
import {
  type FormerObject,
  formerProgressRecord,
  type KeptHistory,
  type KeptSegment,
  type PastCommit,
  rowChangeRecord,
} from './records.ts';

const netChangeRecord = rowChangeRecord
  .pick({ table: true, added: true, deleted: true, loads: true, forgottenLoads: true })
  .extend({ endedAt: number.optional() });

/** What some commits in a row did to a table, as far as the end of the era in which they began. A row may be in both sets. */
export type NetChange = Infer<typeof netChangeRecord>;

export const changesRecord = z.object({ rows: z.array(netChangeRecord), progress: z.array(formerProgressRecord) });
export type Changes = Infer<typeof changesRecord>;

export function changesIn({ at, rows, progress = [] }: PastCommit): Changes {
  return { rows: rows.map((change) => (change.emptied ? { ...change, endedAt: at } : change)), progress };
}

/** They come oldest first. */
export function netChanges(all: readonly Changes[]): Changes {
  const byTable = groupBy(
    all.flatMap(({ rows }) => rows),
    ({ table }) => table,
  );
  const progress = groupBy(
    all.flatMap((some) => some.progress),
    ({ subscription }) => subscription,
  );
  return { rows: [...byTable.values()].map(netOf), progress: [...progress.values()].map(([first]) => present(first)) };
}

function netOf(changes: readonly NetChange[]): NetChange {
  const upTo = (last: number): readonly NetChange[] => (last < 0 ? changes : changes.slice(0, last + 1));
  const inEra = upTo(changes.findIndex(({ endedAt }) => endedAt !== undefined));
  const remembering = upTo(changes.findIndex(({ forgottenLoads }) => forgottenLoads));
  return {
    table: present(changes[0]).table,
    added: unionOf(inEra.flatMap(({ added }) => (added ? [added] : []))),
    deleted: unionOf(inEra.flatMap(({ deleted }) => (deleted ? [deleted] : []))),
    endedAt: inEra.at(-1)?.endedAt,
    loads: remembering.flatMap(({ loads = [] }) => loads),
    forgottenLoads: remembering.at(-1)?.forgottenLoads,
  };
}

/** The state with its objects and sequences as they were before these changes, which come oldest first. */
export function withFormerObjects(state: ClusterState, changes: readonly FormerObject[]): ClusterState {
  if (changes.length === 0) return state;
  const maps = new Map(OBJECT_COLLECTIONS.map((name) => [name, new Map<number, unknown>(state[name])]));
  const positions = new Map(state.positions);
  for (const { id, was, position } of changes.toReversed()) {
    const map = was && present(maps.get(was.collection));
    if (map) map.set(id, withLaterColumnIds(was.object, map.get(id)));
    else for (const each of maps.values()) each.delete(id);
    if (was && position && !positions.has(runOf(was.object as Sequence)))
      positions.set(runOf(was.object as Sequence), position);
  }
  return { ...state, ...Object.fromEntries(maps), positions };
}

/** Rows of the past lie in segments that may have later columns too, so a copy of the table must never use their ids. */
function withLaterColumnIds(former: object, later: unknown): object {
  const { lastColumnId } = (later ?? {}) as Partial<StoredTable>;
  return lastColumnId === undefined ? former : { ...former, lastColumnId };
}

/** A range that has the ids of all its rows. */
export function idsWithin({ firstRow, rows, columns }: Segment): RowSet {
  if (firstRow !== undefined) return [firstRow, rows];
  const { min = 0, max = Number.MAX_SAFE_INTEGER - 1 } = columns[ROW_ID_COLUMN] ?? {};
  return [min, max - min + 1];
}

/** A table's segments at a moment, given its present ones and the change since. There are none if its era has been forgotten. */
export function segmentsAt(
  history: Pick<KeptHistory, 'eras'>,
  current: readonly Segment[],
  moment: number,
  { table, added = NO_ROWS, deleted = NO_ROWS, endedAt }: NetChange,
): Segment[] | undefined {
  const era = eraOf(history, table, endedAt);
  if (!era && endedAt !== undefined) return undefined;
  const kept = era?.segments.filter(({ until }) => until > moment) ?? [];
  const all: readonly (Segment & Partial<KeptSegment>)[] = endedAt === undefined ? [...current, ...kept] : kept;
  return all.flatMap(({ until: _, purged, ...segment }): Segment[] => {
    const range = idsWithin(segment);
    const gone = purged ? range : intersection(segment.deleted ?? NO_ROWS, range);
    const absent = unionOf([without(gone, deleted), intersection(added, range)]);
    if (without(range, absent).length === 0) return [];
    return [{ ...segment, deleted: absent.length > 0 ? absent : undefined }];
  });
}

export function loadsAt(current: readonly string[], { loads = [], forgottenLoads = current }: NetChange): string[] {
  const later = new Set(loads);
  return forgottenLoads.filter((id) => !later.has(id));
}
