// `partition_interval` and `retention`: which partitions a table is to have at a given time. Calendars are UTC's.

import {
  boundsOneValue,
  type Catalog,
  childrenOf,
  freeName,
  INTERVAL,
  type PartitionedTable,
  type SqlType,
  type StoredTable,
  type Table,
  TIMESTAMP,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  addInterval,
  boundsOf,
  DAY,
  floorTimestamp,
  formatValue,
  type Interval,
  intervalOf,
  negateInterval,
  parseValue,
  partitionKeyTypes,
  type Span,
  type Storage,
} from '@colonnade/sql';
import { numberColumns } from './columns.ts';
import { relationNames } from './indexes.ts';
import { inherit, inheritedColumn, placedLike } from './inherit.ts';
import { partitionColumn, partitionMapOf } from './partitions.ts';

const SECOND = 1_000_000n;
const TIME_KEYS: readonly SqlType['kind'][] = ['date', 'timestamp', 'timestamptz'];

export const readInterval = (text: string): Interval => intervalOf(parseValue(text, INTERVAL, 'UTC'));
/** The microseconds in one unit of the table's key. */
const unitOf = (table: PartitionedTable): bigint => (partitionColumn(table).type.kind === 'date' ? DAY : 1n);

/** The table with the two options as they are given. An empty one is reset. */
export function withSchedule(table: StoredTable, { partitionInterval, retention }: Storage): StoredTable {
  if (partitionInterval === undefined && retention === undefined) return table;
  const { partitionBy } = table;
  const key = table.columns.find(({ id }) => id === partitionBy?.column)?.type;
  if (partitionBy?.kind !== 'range' || !key || !TIME_KEYS.includes(key.kind)) {
    throw new ColonnadeError(
      '22023',
      '"partition_interval" and "retention" need a table that is partitioned by a range of dates or timestamps',
    );
  }
  const setting = (name: string, given: string | undefined, old: string | undefined): string | undefined =>
    given === undefined ? old : given === '' ? undefined : checkedInterval(name, given, key);
  const interval = setting('partition_interval', partitionInterval, partitionBy.interval);
  return {
    ...table,
    partitionBy: { ...partitionBy, interval, retention: setting('retention', retention, partitionBy.retention) },
  };
}

function checkedInterval(name: string, text: string, key: SqlType): string {
  const refusal = (detail: string): ColonnadeError =>
    new ColonnadeError('22023', `invalid value for parameter "${name}": ${text}`, { detail });
  // A bare number would be so many seconds, and a retention of 13 seconds is not what 13 was meant for.
  if (!Number.isNaN(Number(text))) throw refusal(`Give a unit, as in '${text} days'.`);
  const value = parseValue(text, INTERVAL, 'UTC');
  const { months, days, time } = intervalOf(value);
  if (months < 0n || days < 0n || time < 0n || months + days + time === 0n) throw refusal('It must be positive.');
  if (months > 12_000n || days + time / DAY > 365_000n) throw refusal('It may be 1000 years at most.');
  if (name === 'partition_interval') {
    if (months > 0n && days + time > 0n) throw refusal('It is either months, or days and time.');
    if (time % (key.kind === 'date' ? DAY : SECOND) !== 0n)
      throw refusal(`It must be whole ${key.kind === 'date' ? 'days' : 'seconds'}.`);
  }
  return formatValue(value, INTERVAL, 'UTC');
}

/** The ranges that no partition covers yet, in the intervals that these timestamps are in. */
export function missingSpans(catalog: Catalog, table: PartitionedTable, moments: readonly bigint[]): Span[] {
  const step = readInterval(present(table.partitionBy.interval));
  const unit = unitOf(table);
  const map = partitionMapOf(catalog, table);
  const starts = [...new Set(moments.map((moment) => floorTimestamp(moment, step)))].sort((a, b) => Number(a - b));
  return starts.flatMap((start) => map.gapsIn({ from: start / unit, to: addInterval(start, step) / unit }));
}

/** What is missing of the present interval and the next. They are made early, so that today's inserts change no catalog. */
export function dueSpans(catalog: Catalog, table: PartitionedTable, now: bigint): Span[] {
  const { interval } = table.partitionBy;
  // Only a statement can look whether the default partition has rows in the way.
  if (!interval || childrenOf(catalog, table.id).some(({ partition }) => partition === 'default')) return [];
  return missingSpans(catalog, table, [now, addInterval(now, readInterval(interval))]);
}

/** Whether all of a range is older than the table keeps. */
export function hasExpired(table: PartitionedTable, { to }: Span, now: bigint): boolean {
  const { retention } = table.partitionBy;
  if (!retention || typeof to !== 'bigint') return false;
  return to * unitOf(table) <= addInterval(now, negateInterval(readInterval(retention)));
}

export function spanOf(table: PartitionedTable, { partition }: Table): Span {
  return (boundsOneValue(partition) && boundsOf(partition, present(partitionKeyTypes(table)[0])).span) || {};
}

export function expiredPartitions(catalog: Catalog, table: PartitionedTable, now: bigint): Table[] {
  if (!table.partitionBy.retention) return [];
  return childrenOf(catalog, table.id).filter((partition) => hasExpired(table, spanOf(table, partition), now));
}

/** An empty partition for a span, named after its start. It is its parent's owner's, whoever caused it. */
export function partitionFor(state: Catalog, parent: PartitionedTable, span: Span, id: number): StoredTable {
  const { type } = partitionColumn(parent);
  const [from, to] = [span.from, span.to].map((end) => formatValue(present(end), type, 'UTC'));
  const start = formatValue(BigInt(present(span.from)) * unitOf(parent), TIMESTAMP, 'UTC');
  const label = start.replace(' 00:00:00', '').replaceAll(/[-:.]/g, '').replaceAll(' ', '_').toLowerCase();
  const columns = numberColumns(
    parent.columns.map((column) => ({ ...inheritedColumn(parent, column), missing: undefined })),
  );
  const bare: StoredTable = {
    ...parent,
    id,
    name: freeName(parent.name, `p${label}`, new Set(relationNames({ state }, parent.schema))),
    columns,
    lastColumnId: columns.length,
    grants: [],
    clonedFrom: undefined,
    rowSecurity: undefined,
    forceRowSecurity: undefined,
    indexes: [],
    checks: [],
    references: [],
    partitionBy: undefined,
    parents: [parent.id],
    partition: { kind: 'range', from, to, nulls: false },
  };
  return inherit(state, placedLike(parent, bare));
}
