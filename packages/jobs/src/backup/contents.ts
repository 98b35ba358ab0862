// All of a backup but the bytes of its segments (docs/formats.md).
import {
  byNumber,
  type ClusterState,
  Codec,
  dataOf,
  eraRecord,
  hasSegments,
  type Infer,
  identityCounter,
  isLive,
  isSubscribed,
  journalFileRecord,
  keptHistoryRecord,
  keptSegmentRecord,
  type Listed,
  listedRecord,
  OBJECT_COLLECTIONS,
  objectId,
  objectsOf,
  objectsWithin,
  partsOf,
  positionIn,
  progressRecord,
  ROW_ID_COLUMN,
  referencesOf,
  type Segment,
  segmentRecord,
  sequencePositionRecord,
  type Table,
  withSequences,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { z } from 'zod';

const backupSegmentRecord = segmentRecord
  .pick({
    id: true,
    rows: true,
    bytes: true,
    checksum: true,
    firstRow: true,
    deleted: true,
  })
  .extend({
    /** The least and greatest id of its rows, if it has no `firstRow`. */
    idRange: z.tuple([z.number(), z.number()]).optional(),
  });
export type BackupSegment = Infer<typeof backupSegmentRecord>;

const backupTableRecord = z.object({
  table: objectId,
  segments: z.array(backupSegmentRecord),
  loads: z.array(z.string()),
  /** The least and greatest id of its rows, if a subscription writes it. That tells the latest row with a key by its id. */
  rowIds: z.tuple([z.number(), z.number()]).optional(),
  /** From version 0.1.0: how many values each identity column has given out, by the column's id. */
  generated: byNumber(z.number()).optional(),
});
export type BackupTable = Infer<typeof backupTableRecord>;

const backupHistoryRecord = keptHistoryRecord.pick({ at: true, since: true, limits: true, recent: true }).extend({
  journal: z.array(backupSegmentRecord.extend(journalFileRecord.pick({ from: true, to: true }).shape)),
  eras: z.array(
    eraRecord.pick({ table: true, endedAt: true }).extend({
      segments: z.array(backupSegmentRecord.extend(keptSegmentRecord.pick({ until: true, purged: true }).shape)),
    }),
  ),
  /** Each stored login as the journal has it, and under the backup's key. */
  logins: z.array(z.tuple([z.string(), z.string()])),
});
export type BackupHistory = Infer<typeof backupHistoryRecord>;

export const BACKUP_CONTENTS = new Codec(
  z.object({
    cluster: z.string(),
    version: z.number(),
    takenAt: z.string(),
    objects: z.array(listedRecord),
    data: z.array(backupTableRecord),
    /** By the subscription's id. */
    progress: z.array(z.tuple([z.number(), progressRecord])),
    /** By the sequence's id. */
    positions: z.array(z.tuple([z.number(), sequencePositionRecord])).optional(),
    history: backupHistoryRecord.optional(),
  }),
);
export type BackupContents = Infer<typeof BACKUP_CONTENTS.schema>;

const collectionsRecord = z.object({ objects: z.array(z.object({ collection: z.string() })) });

/** From their stored form. A later release may add a kind of object without a new format. */
export function readContents(stored: unknown): BackupContents {
  const known: readonly string[] = OBJECT_COLLECTIONS;
  const later = collectionsRecord.safeParse(stored).data?.objects.find(({ collection }) => !known.includes(collection));
  if (later)
    throw new ColonnadeError('55000', `the backup has ${later.collection}, which only a later release restores`);
  return upgraded(BACKUP_CONTENTS.read('the backup', stored));
}

/** With a sequence for each identity column of version 0.1.0. */
function upgraded(contents: BackupContents): BackupContents {
  const { objects, data, positions = [] } = contents;
  const counts = new Map(data.map(({ table, generated }) => [table, generated]));
  const firstId = objects.flatMap(referencesOf).reduce((a, b) => Math.max(a, b), 0) + 1;
  const { tables, sequences } = withSequences(
    tablesOf(objects),
    firstId,
    ({ id }, column) => counts.get(id)?.[column.id] ?? 0,
  );
  const changed = new Map(tables.map((table) => [table.id, table]));
  return {
    ...contents,
    objects: [
      ...objects.map((listed) => ({ ...listed, object: changed.get(listed.object.id) ?? listed.object })),
      ...sequences.map(({ sequence }): Listed => ({ collection: 'sequences', object: sequence })),
    ],
    positions: [
      ...positions,
      ...sequences.flatMap(({ sequence, position }) => (position ? [[sequence.id, position] as const] : [])),
    ],
  };
}

/** Temporary tables end with their sessions, so they and their schemas are left out. */
export function contentsOf(state: ClusterState, cluster: string, takenAt: Date): BackupContents {
  const temporary = new Set([...state.schemas.values()].flatMap(({ id, session }) => (session ? [id] : [])));
  const all = objectsOf(state);
  for (const { object } of objectsWithin(state, [...temporary])) temporary.add(object.id);
  const parts = new Set(partsOf(all, temporary));
  const objects = all.filter((entry) => !temporary.has(entry.object.id) && !parts.has(entry));
  const data = tablesOf(objects).map((table) => backupTable(state, table));
  return {
    cluster,
    version: state.version,
    takenAt: takenAt.toISOString(),
    objects,
    data,
    progress: [...state.progress],
    positions: [...state.sequences.values()].map((sequence) => [sequence.id, positionIn(state.positions, sequence)]),
  };
}

export function tablesOf(objects: readonly Listed[]): Table[] {
  return objects.flatMap(({ collection, object }) => (collection === 'tables' ? [object as Table] : []));
}

/** Changes every stored secret, which is any text within a field whose name begins with `sealed`. */
export function reseal<T>(value: T, change: (sealed: string) => string, sealed = false): T {
  if (typeof value === 'string') return (sealed ? change(value) : value) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => reseal(item, change, sealed)) as T;
  const fields = Object.entries(value).map(([field, inner]) => [
    field,
    reseal(inner, change, sealed || field.startsWith('sealed')),
  ]);
  return Object.fromEntries(fields) as T;
}

function backupTable(state: ClusterState, defined: Table): BackupTable {
  const { id: table, columns } = defined;
  const { segments, loads } = dataOf(state, table);
  // They have no sequences yet if the cluster has committed nothing since its upgrade.
  const counts = columns
    .filter(({ identity }) => identity && identity.sequence === undefined)
    .map((column) => [column.id, state.counters.get(identityCounter(table, column)) ?? 0]);
  return {
    table,
    // What a live view has stored is computed again.
    segments: isLive(state.tables.get(table)) ? [] : segments.map(backupSegment),
    loads,
    rowIds: hasSegments(defined) && isSubscribed(state, defined) ? spanOf(segments.map(rowIdsOf)) : undefined,
    generated: Object.fromEntries(counts),
  };
}

export function backupSegment({ id, rows, bytes, checksum, firstRow, deleted, columns }: Segment): BackupSegment {
  const { min, max } = columns[ROW_ID_COLUMN] ?? {};
  return {
    id,
    rows,
    bytes,
    checksum,
    firstRow,
    deleted,
    idRange: min === undefined || max === undefined ? undefined : [min, max],
  };
}

function rowIdsOf({ firstRow, rows, columns }: Segment): readonly [number, number] {
  if (firstRow !== undefined) return [firstRow, firstRow + rows - 1];
  const { min, max } = present(columns[ROW_ID_COLUMN]);
  return [present(min), present(max)];
}

/** The least range that holds them all. */
export function spanOf(ranges: readonly (readonly [number, number])[]): readonly [number, number] | undefined {
  return ranges[0] && ranges.reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
}
