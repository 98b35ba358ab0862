// From a snapshot and a scan's bounds to the files that the nodes read.
import { type Bound, isWhole, type TableStatistics } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { formatValue } from '@colonnade/sql';
import pMap from 'p-map';
import { rangesOf } from '../files/parquet/ranges.ts';
import { type FileStore, REQUESTS } from '../files/stores/store.ts';
import type { Division } from '../splits.ts';
import {
  type ContentFile,
  DELETED_PATH,
  type DeleteFile,
  type IcebergColumn,
  type IcebergSplit,
  type IcebergTable,
} from './iceberg-table.ts';
import { pathIn } from './locations.ts';
import type { Entry, Manifest, Manifests } from './manifests.ts';
import type { PartitionField, TableSnapshot } from './metadata.ts';
import { dataMayMatch, fieldBounds, manifestMayMatch, partitionBounds, partitionMayMatch } from './pruning.ts';
import type { IcebergField } from './schema.ts';
import { transformOf } from './transforms.ts';
import { ordinalOf, partitionValue } from './values.ts';

export interface Scan {
  readonly name: string;
  readonly snapshot: TableSnapshot;
  readonly columns: readonly IcebergColumn[];
  readonly bounds: readonly Bound[];
}

interface Listed extends Entry {
  readonly specId: number;
  readonly spec: readonly PartitionField[];
}

export async function planScan(
  scan: Scan,
  store: FileStore,
  manifests: Manifests,
  signal: AbortSignal,
): Promise<Division<IcebergTable, IcebergSplit>> {
  const { name, snapshot, columns } = scan;
  const bounds = fieldBounds(columns, scan.bounds);
  const wantedIn = async (manifest: Manifest): Promise<Listed[]> => {
    const spec = snapshot.specs.get(manifest.spec);
    if (!spec) throw new ColonnadeError('22P04', `${manifest.location} has a partition spec that its table lacks`);
    const projected = partitionBounds(spec, bounds);
    if (manifest.liveFiles === 0 || !manifestMayMatch(manifest, projected)) return [];
    return (await manifests.entries(store, manifest, signal))
      .filter(
        (entry) => partitionMayMatch(entry, projected) && (entry.content !== 'data' || dataMayMatch(entry, bounds)),
      )
      .map((entry) => ({ ...entry, specId: manifest.spec, spec }));
  };
  const list = snapshot.manifestList ? await manifests.list(store, snapshot.manifestList, signal) : [];
  const entries = (await pMap(list, wantedIn, { concurrency: REQUESTS })).flat();
  for (const entry of entries) checkReadable(entry, store);
  const fileOf = contentFiles(snapshot);
  const data = entries.filter(({ content }) => content === 'data');
  if (new Set(data.map(({ location }) => location)).size < data.length)
    throw new ColonnadeError('22P04', `the snapshot of ${name} lists a data file twice`);
  const deletes = entries.filter(({ content }) => content !== 'data').map((entry) => deleteFile(entry, fileOf(entry)));
  const keys = [...new Set(deletes.flatMap((file) => file.keys))].map((id) => keyField(snapshot, id));
  const splits = data.flatMap((entry) => {
    const file = fileOf(entry);
    return rangesOf(entry.location, entry.size).map((range) => ({
      ...range,
      file,
      end: range.end < entry.size ? range.end : undefined,
    }));
  });
  const table = { name, columns, nameMapping: snapshot.nameMapping, deletes, keys };
  return { table, splits, statistics: statisticsOf(columns, data) };
}

function checkReadable({ location, format, isEncrypted, content, equalityIds }: Entry, store: FileStore): void {
  pathIn(store, location);
  if (isEncrypted) throw unsupported('an encrypted Iceberg table');
  if (format === 'puffin') throw unsupported('an Iceberg table with deletion vectors');
  if (format !== 'parquet') throw unsupported(`an Iceberg table with files in the format ${format}`);
  if (content === 'equality deletes' && equalityIds.length === 0)
    throw new ColonnadeError('22P04', `${location} has equality deletes by no column`);
}

/** Numbers the partitions as it meets them. */
function contentFiles({ everyField }: TableSnapshot): (entry: Listed) => ContentFile {
  const partitions = new Map<string, Pick<ContentFile, 'partition' | 'identities'>>();
  return ({ location, rows, sequence, partition, spec, specId }) => {
    const fields = spec.map(({ id, source = -1, transform }) => {
      if (partition[id] === undefined) throw new ColonnadeError('22P04', `${location} lacks a partition value`);
      const own = everyField.get(source)?.type;
      const type = own && transformOf(transform, own)?.type;
      return { source, transform, type, value: partitionValue(partition[id], type) };
    });
    const texts = fields.map(({ value }) => (value === null ? null : Object.is(value, -0) ? '-0' : String(value)));
    const key = JSON.stringify([specId, texts]);
    const known = partitions.get(key) ?? {
      partition: partitions.size,
      identities: fields.flatMap(({ source, transform, type, value }) =>
        transform === 'identity' && type
          ? [[source, value === null ? null : formatValue(value, type, 'UTC')] as const]
          : [],
      ),
    };
    partitions.set(key, known);
    return { location, rows, sequence, ...known };
  };
}

function deleteFile({ content, equalityIds, spec, referenced, lower, upper }: Listed, file: ContentFile): DeleteFile {
  const [first, last] = [lower.get(DELETED_PATH), upper.get(DELETED_PATH)];
  const byKeys = content === 'equality deletes';
  return {
    ...file,
    keys: byKeys ? equalityIds.toSorted((a, b) => a - b) : [],
    isGlobal: byKeys && spec.every(({ transform }) => transform === 'void'),
    referenced: referenced ?? (first && last?.equals(first) ? first.toString() : undefined),
  };
}

function keyField({ everyField }: TableSnapshot, id: number): IcebergField {
  const field = everyField.get(id);
  if (field?.type && field.inner.length === 0) return field;
  throw unsupported(`an Iceberg table with equality deletes by ${field ? `a ${field.nativeType}` : 'a nested field'}`);
}

function statisticsOf(columns: readonly IcebergColumn[], data: readonly Entry[]): TableStatistics {
  const rows = data.reduce((sum, entry) => sum + entry.rows, 0);
  const summaries = columns.flatMap(({ id, field }) => {
    const type = field?.type;
    if (!type || !isWhole(type)) return [];
    let [min, max, nulls] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0];
    for (const entry of data) {
      min = Math.min(min, Number(ordinalOf(entry.lower.get(field.id), type) ?? min));
      max = Math.max(max, Number(ordinalOf(entry.upper.get(field.id), type) ?? max));
      nulls += entry.nulls.get(field.id) ?? 0;
    }
    return min <= max ? [[id, { nulls, min, max, distinct: Math.min(rows, max - min + 1) }] as const] : [];
  });
  return { rows, columns: new Map(summaries) };
}
