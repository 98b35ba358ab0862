// What a footer says of the values of one column in one row group.
import { isUtf8 } from 'node:buffer';
import type { Bound, SqlType } from '@colonnade/catalog';
import { isInteger } from '@colonnade/sql';
import { constantStatistics, mayMatch } from '@colonnade/storage';
import { widens } from '../../columns.ts';
import { COLUMN, ELEMENT } from '../../readers/parquet/footer.ts';
import type { Struct } from '../../readers/parquet/thrift.ts';
import { NANOS, TIMESTAMP, UNIT } from '../../readers/typed/parquet-schema.ts';

// From parquet.thrift. The older `min` and `max` are left alone, since writers ordered them in different ways.
const STATISTICS = { nulls: 3, distinct: 4, greatest: 5, least: 6 };
const [INT32, INT64, BYTE_ARRAY, FIXED_LENGTH] = [1, 2, 6, 7];
const CONVERTED = { utf8: 0, millis: 9, micros: 10, unsigned: [11, 12, 13, 14] };
const LOGICAL = { string: 1, integer: 10, isSigned: 2, millis: 1, micros: 2 };

/** In any unit, as DuckDB reads it. */
const INFINITY = 2n ** 63n - 1n;

const WORD_BYTES = 10;
const LEAST_REPEATS = 5;

type End = bigint | string;

export interface ChunkStatistics {
  readonly nulls: number | undefined;
  /** A guess. */
  readonly distinct: number | undefined;
  /** As values of the column's type in the file. */
  readonly range: readonly [least: End, greatest: End] | undefined;
}

export function statisticsOf(column: Struct, element: Struct, type: SqlType): ChunkStatistics {
  const statistics = column.struct(COLUMN.statistics);
  const [least, greatest] = [STATISTICS.least, STATISTICS.greatest].map((id, side) => {
    const bytes = statistics?.bytes(id);
    return bytes && endOf(Buffer.from(bytes), element, type, side === 0 ? -1n : 1n);
  });
  return {
    nulls: statistics?.number(STATISTICS.nulls),
    distinct: statistics?.number(STATISTICS.distinct) ?? wordsIn(column),
    range: least === undefined || greatest === undefined ? undefined : [least, greatest],
  };
}

/** Few writers count a chunk's values, but the size of its dictionary shows whether they are few. */
function wordsIn(column: Struct): number | undefined {
  const start = column.number(COLUMN.dictionaryOffset);
  const words = start ? Math.ceil(((column.number(COLUMN.dataOffset) ?? 0) - start) / WORD_BYTES) : 0;
  return words > 0 && words * LEAST_REPEATS < (column.number(COLUMN.values) ?? 0) ? words : undefined;
}

/** Floats have none, because their statistics leave NaN out. */
function endOf(bytes: Buffer, element: Struct, type: SqlType, outwards: bigint): End | undefined {
  const [physical, converted] = [element.number(ELEMENT.type), element.number(ELEMENT.converted) ?? -1];
  const logical = element.struct(ELEMENT.logical);
  if (type.kind === 'text') {
    const isString = converted === CONVERTED.utf8 || logical?.fields.has(LOGICAL.string);
    return physical === BYTE_ARRAY && isString && isUtf8(bytes) ? bytes.toString() : undefined;
  }
  if (CONVERTED.unsigned.includes(converted) || logical?.struct(LOGICAL.integer)?.isFalse(LOGICAL.isSigned))
    return undefined;
  if (type.kind === 'decimal' && physical === FIXED_LENGTH && bytes.length > 0)
    return BigInt.asIntN(8 * bytes.length, BigInt(`0x${bytes.toString('hex')}`));
  if (bytes.length !== (physical === INT32 ? 4 : physical === INT64 ? 8 : -1)) return undefined;
  const number = physical === INT32 ? BigInt(bytes.readInt32LE()) : bytes.readBigInt64LE();
  if (isInteger(type) || type.kind === 'decimal' || type.kind === 'date') return number;
  if (type.kind !== 'timestamp' && type.kind !== 'timestamptz') return undefined;
  if (number === INFINITY || number === -INFINITY) return undefined;
  const unit = logical?.struct(TIMESTAMP)?.struct(UNIT)?.fields;
  if (unit?.has(NANOS)) return number / 1000n + outwards;
  if (unit ? unit.has(LOGICAL.micros) : converted === CONVERTED.micros) return number;
  return (unit ? unit.has(LOGICAL.millis) : converted === CONVERTED.millis) ? number * 1000n : undefined;
}

/** Whether a value of the one type is held as the same value of the other. */
export function holdsAlike(found: SqlType, declared: SqlType): boolean {
  if (isInteger(found)) return isInteger(declared);
  if (found.kind === 'decimal') return declared.kind === 'decimal' && declared.scale === found.scale;
  return widens(found, declared);
}

/** False only if no row meets the bound. */
export function mayMeet(
  bound: Bound,
  declared: SqlType,
  found: SqlType,
  rows: number,
  chunk: ChunkStatistics,
): boolean {
  if (!holdsAlike(found, declared)) return true;
  const [least, greatest] = (chunk.range ?? []).map((end) => constantStatistics(end, declared, 1).range?.[0]);
  const range = least === undefined || greatest === undefined ? undefined : ([least, greatest] as const);
  // Without a count, there may be both NULLs and values.
  const counts = chunk.nulls === undefined ? { rows: 2, nulls: 1 } : { rows, nulls: chunk.nulls };
  return mayMatch(bound, declared, { ...counts, range });
}
