// Arrow's types, each with the SQL type that holds its values.
import {
  BYTEA,
  DESCRIPTIONS,
  MAX_DECIMAL_PRECISION,
  physicalOf,
  type ScalarType,
  type SqlType,
} from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { Date as ArrowDate } from 'apache-arrow/fb/date';
import { DateUnit } from 'apache-arrow/fb/date-unit';
import { Decimal } from 'apache-arrow/fb/decimal';
import { Duration } from 'apache-arrow/fb/duration';
import type { Field as ArrowField } from 'apache-arrow/fb/field';
import { FixedSizeBinary } from 'apache-arrow/fb/fixed-size-binary';
import { FixedSizeList } from 'apache-arrow/fb/fixed-size-list';
import { FloatingPoint } from 'apache-arrow/fb/floating-point';
import { Int } from 'apache-arrow/fb/int';
import { Interval } from 'apache-arrow/fb/interval';
import { Time } from 'apache-arrow/fb/time';
import type { TimeUnit } from 'apache-arrow/fb/time-unit';
import { Timestamp } from 'apache-arrow/fb/timestamp';
import { Type } from 'apache-arrow/fb/type';
import { invalidArrow } from '../arrow/messages.ts';
import { EXTENSION_KEY, readMetadata, TYPE_KEY } from '../arrow/schema.ts';

/** How values lie in buffers, in the order of Format in native/import/import.h, and how many buffers that takes. */
export const BUFFER_COUNTS = {
  null: 0,
  bits: 2,
  signed: 2,
  unsigned: 2,
  float: 2,
  strings: 3,
  stringViews: 2,
  fixedStrings: 2,
  lists: 2,
  fixedLists: 1,
  months: 2,
  dayTime: 2,
  monthDayNano: 2,
};

export interface ForeignType {
  readonly type: SqlType;
  readonly format: keyof typeof BUFFER_COUNTS;
  /** The bytes of a value or an offset, or the length of a fixed list. */
  readonly width: number;
  /** The nanoseconds that a date, time or duration counts in. */
  readonly unit?: number;
  readonly elements?: ForeignType;
  /** If present, the format and width above are those of the codes. */
  readonly dictionary?: { readonly id: bigint; readonly values: ForeignType };
}

type PlainKind = Exclude<ScalarType['kind'], 'decimal' | 'enum' | 'opaque'>;

const scalar = (kind: PlainKind, format: ForeignType['format'], width: number): ForeignType => ({
  type: { kind } as ScalarType,
  format,
  width,
});

const FLOATS = [scalar('real', 'float', 2), scalar('real', 'float', 4), scalar('double', 'float', 8)];
const INTERVALS = [
  scalar('interval', 'months', 4),
  scalar('interval', 'dayTime', 8),
  scalar('interval', 'monthDayNano', 16),
];
const WITHOUT_DETAILS = new Map([
  [Type.Null, scalar('text', 'null', 0)],
  [Type.Bool, scalar('boolean', 'bits', 0)],
  [Type.Utf8, scalar('text', 'strings', 4)],
  [Type.LargeUtf8, scalar('text', 'strings', 8)],
  [Type.Utf8View, scalar('text', 'stringViews', 16)],
  [Type.Binary, scalar('bytea', 'strings', 4)],
  [Type.LargeBinary, scalar('bytea', 'strings', 8)],
  [Type.BinaryView, scalar('bytea', 'stringViews', 16)],
]);
const LISTS = [Type.List, Type.LargeList, Type.FixedSizeList];

export function foreignType(field: ArrowField): ForeignType {
  if (!LISTS.includes(field.typeType())) return foreignScalar(field);
  const child = valid(field.childrenLength() === 1 ? field.children(0) : null);
  const elements = foreignScalar(child);
  if (elements.type.kind === 'array' || field.dictionary()) throw unsupported('an Arrow dictionary of lists');
  const type: SqlType = { kind: 'array', element: elements.type };
  if (field.typeType() !== Type.FixedSizeList) {
    return { type, format: 'lists', width: field.typeType() === Type.List ? 4 : 8, elements };
  }
  return { type, format: 'fixedLists', width: size(details(field, new FixedSizeList()).listSize()), elements };
}

function foreignScalar(field: ArrowField): ForeignType {
  const values = valueType(field);
  const encoding = field.dictionary();
  if (!encoding) return values;
  const codes = encoding.indexType();
  const { format, width } = codes ? integerType(codes) : scalar('integer', 'signed', 4);
  return { type: values.type, format, width, dictionary: { id: encoding.id(), values } };
}

function valueType(field: ArrowField): ForeignType {
  switch (field.typeType()) {
    case Type.Int:
      return integerType(details(field, new Int()));
    case Type.FloatingPoint:
      return valid(FLOATS[details(field, new FloatingPoint()).precision()]);
    case Type.Decimal:
      return decimalType(details(field, new Decimal()));
    case Type.FixedSizeBinary:
      return fixedBinaryType(field);
    case Type.Date:
      return details(field, new ArrowDate()).unit() === DateUnit.DAY
        ? { ...scalar('date', 'signed', 4), unit: 86_400e9 }
        : { ...scalar('date', 'signed', 8), unit: 1e6 };
    case Type.Time: {
      const time = details(field, new Time());
      return counted('time', bytes(time.bitWidth(), [32, 64]), time.unit());
    }
    case Type.Timestamp: {
      const timestamp = details(field, new Timestamp());
      return counted(timestamp.timezone() ? 'timestamptz' : 'timestamp', 8, timestamp.unit());
    }
    case Type.Duration:
      return counted('interval', 8, details(field, new Duration()).unit());
    case Type.Interval:
      return valid(INTERVALS[details(field, new Interval()).unit()]);
    default: {
      const found = WITHOUT_DETAILS.get(field.typeType());
      if (found) return found;
      const name = valid(Type[field.typeType()]).replace('_', '');
      throw unsupported(`the Arrow type ${name}${LISTS.includes(field.typeType()) ? ' within a list' : ''}`);
    }
  }
}

function integerType(integer: Int): ForeignType {
  const width = bytes(integer.bitWidth(), [8, 16, 32, 64]);
  const format = integer.isSigned() ? 'signed' : 'unsigned';
  const needed = integer.isSigned() ? width : 2 * width;
  if (needed > 8) return { type: { kind: 'decimal', precision: 20, scale: 0 }, format, width };
  return scalar(needed === 8 ? 'bigint' : needed === 4 ? 'integer' : 'smallint', format, width);
}

function decimalType(decimal: Decimal): ForeignType {
  const [precision, scale] = [decimal.precision(), decimal.scale()];
  if (precision < 1 || precision > MAX_DECIMAL_PRECISION || scale < 0 || scale > precision) {
    throw unsupported(`an Arrow decimal of precision ${precision} and scale ${scale}`);
  }
  const width = bytes(decimal.bitWidth(), [32, 64, 128, 256]);
  return { type: { kind: 'decimal', precision, scale }, format: 'signed', width };
}

function fixedBinaryType(field: ArrowField): ForeignType {
  const width = size(details(field, new FixedSizeBinary()).byteWidth());
  const metadata = readMetadata(field);
  const named = DESCRIPTIONS.find(
    ({ name, arrowExtension = null }) =>
      arrowExtension === metadata.get(EXTENSION_KEY) || name === metadata.get(TYPE_KEY),
  );
  const { value, width: own } = physicalOf(named?.type ?? BYTEA);
  const isWhole = named && own === width && (value === 'hex' || named.physical === 'numeric');
  return { type: isWhole ? named.type : BYTEA, format: 'fixedStrings', width };
}

function counted(kind: PlainKind, width: number, unit: TimeUnit): ForeignType {
  return { ...scalar(kind, 'signed', width), unit: valid([1e9, 1e6, 1e3, 1][unit]) };
}

function details<T>(field: ArrowField, table: T): T {
  return valid(field.type(table));
}

function bytes(bits: number, allowed: readonly number[]): number {
  return valid(allowed.find((width) => width === bits)) / 8;
}

function size(count: number): number {
  return valid(count >= 0 ? count : null);
}

function valid<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw invalidArrow('a field has a malformed type');
  return value;
}
