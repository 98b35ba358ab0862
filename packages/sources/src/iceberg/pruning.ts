// Which manifests and files may have a wanted row.
import type { Bound, SqlType } from '@colonnade/catalog';
import { holdsAlike, mayMeet } from '../files/parquet/statistics.ts';
import type { IcebergColumn } from './iceberg-table.ts';
import type { Entry, Manifest } from './manifests.ts';
import type { PartitionField } from './metadata.ts';
import { project, type Transform, transformOf } from './transforms.ts';
import { type Ordinal, ordinalOf, partitionValue } from './values.ts';

/** A bound whose values mean the same in the type that Iceberg has for its column. */
export interface FieldBound {
  readonly bound: Bound;
  readonly field: number;
  readonly type: SqlType;
}

interface PartitionBound extends PartitionField {
  readonly bound: Bound;
  readonly position: number;
  readonly type: SqlType;
  readonly apply: Transform['apply'];
}

type Ends = readonly [Ordinal | undefined, Ordinal | undefined];

export function fieldBounds(columns: readonly IcebergColumn[], bounds: readonly Bound[]): FieldBound[] {
  return bounds.flatMap((bound) => {
    const { field, type: declared } = columns.find(({ id }) => id === bound.column) ?? {};
    const isAlike = field?.type && declared && field.inner.length === 0 && holdsAlike(field.type, declared);
    return isAlike ? { bound, field: field.id, type: field.type } : [];
  });
}

export function partitionBounds(spec: readonly PartitionField[], bounds: readonly FieldBound[]): PartitionBound[] {
  return spec.flatMap((partition, position) =>
    bounds.flatMap(({ bound, field, type }) => {
      const transform = field === partition.source ? transformOf(partition.transform, type) : undefined;
      return transform ? { ...partition, ...transform, position, bound: project(bound, transform) } : [];
    }),
  );
}

function meets(bound: Bound, type: SqlType, rows: number, nulls: number | undefined, [least, greatest]: Ends): boolean {
  const range = least === undefined || greatest === undefined ? undefined : ([least, greatest] as const);
  return mayMeet(bound, type, type, rows, { nulls, distinct: undefined, range });
}

/** To truncate the least integers wraps around, which gives a value that is no multiple of the width. */
function trusted({ transform, apply }: PartitionBound, value: Ordinal | undefined): Ordinal | undefined {
  return typeof value === 'bigint' && transform.startsWith('truncate') && apply(value) !== value ? undefined : value;
}

export function manifestMayMatch({ partitions }: Manifest, bounds: readonly PartitionBound[]): boolean {
  return bounds.every((test) => {
    const summary = partitions[test.position];
    if (!summary) return true;
    const end = (bytes: Buffer | null | undefined): Ordinal | undefined => trusted(test, ordinalOf(bytes, test.type));
    return meets(test.bound, test.type, 2, summary.hasNull ? 1 : 0, [end(summary.lower), end(summary.upper)]);
  });
}

export function partitionMayMatch({ partition }: Entry, bounds: readonly PartitionBound[]): boolean {
  return bounds.every((test) => {
    const [raw, { type }] = [partition[test.id], test];
    if (raw === undefined) return true;
    const value = partitionValue(raw, type);
    const isOrdinal = typeof value === 'bigint' || (typeof value === 'string' && type.kind === 'text');
    const end = isOrdinal && !(typeof raw === 'number' && type.kind === 'timestamp') ? trusted(test, value) : undefined;
    return meets(test.bound, type, 1, value === null ? 1 : 0, [end, end]);
  });
}

export function dataMayMatch({ rows, nulls, lower, upper }: Entry, bounds: readonly FieldBound[]): boolean {
  return bounds.every(({ bound, field, type }) =>
    meets(bound, type, rows, nulls.get(field), [ordinalOf(lower.get(field), type), ordinalOf(upper.get(field), type)]),
  );
}
