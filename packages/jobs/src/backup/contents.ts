// All of a backup but the bytes of its segments (docs/formats.md).
import {
  type ClusterState,
  dataOf,
  hasSegments,
  identityCounter,
  isSubscribed,
  type Progress,
  ROW_ID_COLUMN,
  type Segment,
  type Table,
  type TableColumn,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { idsIn } from './references.ts';
import { BACKED_UP, type BackedUp, type BackedUpObject, ruleOf } from './rules.ts';

export type BackupSegment = Pick<Segment, 'id' | 'rows' | 'bytes' | 'checksum' | 'firstRow' | 'deleted'>;

export interface BackupObject {
  readonly collection: BackedUp;
  readonly object: BackedUpObject;
}

export interface BackupTable {
  readonly table: number;
  readonly segments: readonly BackupSegment[];
  readonly loads: readonly string[];
  /** The least and greatest id of its rows, if a subscription writes it. That tells the latest row with a key by its id. */
  readonly rowIds?: readonly [number, number] | undefined;
  /** How many values each identity column has given out, by the column's id. */
  readonly generated: Readonly<Record<number, number>>;
}

export interface BackupContents {
  readonly cluster: string;
  readonly version: number;
  readonly takenAt: string;
  readonly objects: readonly BackupObject[];
  readonly data: readonly BackupTable[];
  /** By the subscription's id. */
  readonly progress: readonly (readonly [number, Progress])[];
}

/** Temporary tables end with their sessions, so they and their schemas are left out. */
export function contentsOf(state: ClusterState, cluster: string, takenAt: Date): BackupContents {
  const temporary = new Set([...state.schemas.values()].flatMap(({ id, session }) => (session ? [id] : [])));
  const objects = BACKED_UP.flatMap((collection) =>
    [...state[collection].values()].map((object): BackupObject => ({ collection, object })),
  ).filter((entry) => entry.collection === 'databases' || !referencesOf(entry).some((id) => temporary.has(id)));
  const data = tablesOf(objects).map((table) => backupTable(state, table));
  return {
    cluster,
    version: state.version,
    takenAt: takenAt.toISOString(),
    objects,
    data,
    progress: [...state.progress],
  };
}

/** Its own id is among them. */
export function referencesOf({ collection, object }: BackupObject): number[] {
  return idsIn(object, ruleOf(collection).references);
}

export function tablesOf(objects: readonly BackupObject[]): Table[] {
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
  const counts = columns
    .filter(({ identity }) => identity)
    .map((column) => [column.id, generated(state, table, column)]);
  return {
    table,
    segments: segments.map(({ id, rows, bytes, checksum, firstRow, deleted }) => ({
      id,
      rows,
      bytes,
      checksum,
      firstRow,
      deleted,
    })),
    loads,
    rowIds: hasSegments(defined) && isSubscribed(state, defined) ? spanOf(segments.map(rowIdsOf)) : undefined,
    generated: Object.fromEntries(counts),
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

/** A partition has its ancestor's count, in case it is restored alone. */
function generated(state: ClusterState, table: number, column: TableColumn): number {
  const from = column.identity?.from ?? table;
  const counted = state.tables.get(from)?.columns.find(({ name }) => name === column.name) ?? column;
  return state.counters.get(identityCounter(from, counted)) ?? 0;
}
