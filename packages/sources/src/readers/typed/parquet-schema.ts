// What a Parquet file says of its columns, where DuckDB would not heed it.
import { MAX_DECIMAL_PRECISION, type SqlType, TEXT } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { DataType, RecordBatchReader, type TimeUnit } from 'apache-arrow';
import { COLUMN, columnsOf, ELEMENT, FILE } from '../parquet/footer.ts';
import type { Struct } from '../parquet/thrift.ts';
import { eachOf, type TypedField } from './typed-source.ts';

// The values of parquet.thrift's enums, and the ids of its unions.
export const INT96 = 3;
const FIXED_LENGTH = 7;
const [MAP, LIST] = [1, 3];
const BYTE_STREAM_SPLIT = 9n;
export const [TIME, TIMESTAMP, UNIT, NANOS] = [7, 8, 2, 3];

export interface ParquetField extends TypedField {
  /** Of a wide decimal, whose bytes are in cN and whose text is to be put in dN. */
  readonly wideScale?: number;
  readonly int96?: boolean;
}

/**
 * Makes bare bytes of the decimals that DuckDB would read as doubles, and a list of a map that has only keys.
 * Gives the scales of those decimals, or undefined if nothing was changed.
 */
export function amendSchema(metadata: Struct): Map<Struct, number> | undefined {
  const elements = metadata.structs(FILE.schema);
  const wide = elements.filter((element) => (element.number(ELEMENT.precision) ?? 0) > MAX_DECIMAL_PRECISION);
  const scales = new Map(wide.map((element) => [element, element.number(ELEMENT.scale) ?? 0]));
  for (const element of wide) element.delete(ELEMENT.converted, ELEMENT.logical, ELEMENT.precision, ELEMENT.scale);
  let changed = wide.length > 0;
  for (const [at, element] of elements.entries()) {
    const entries = elements[at + 1];
    if (element.number(ELEMENT.converted) !== MAP || entries?.number(ELEMENT.children) !== 1) continue;
    element.setNumber(ELEMENT.converted, LIST);
    element.delete(ELEMENT.logical);
    entries.delete(ELEMENT.converted);
    changed = true;
  }
  return changed ? scales : undefined;
}

export function parquetFields(
  metadata: Struct,
  columns: readonly Struct[][],
  described: readonly Field[],
  scales: ReadonlyMap<Struct, number> | undefined,
): ParquetField[] {
  const arrowTypes = arrowTypesOf(metadata);
  const split = splitColumns(metadata);
  return described.map(({ name: given, type }, at): ParquetField => {
    const elements = columns[at] ?? [];
    // DuckDB renames a column whose name is empty or repeated.
    const name = elements[0]?.text(ELEMENT.name) ?? given;
    const field = { name, type, spelled: `c${at}` };
    if (split.has(name)) return { ...field, unreadable: 'the BYTE_STREAM_SPLIT encoding of values of a fixed length' };
    const wideScale = elements.map((element) => scales?.get(element)).find((scale) => scale !== undefined);
    if (wideScale !== undefined) {
      return type.kind === 'bytea'
        ? { name, type: TEXT, spelled: `d${at}`, wide: true, wideScale }
        : { ...field, unreadable: `a decimal of more than ${MAX_DECIMAL_PRECISION} digits within a nested value` };
    }
    const unit = durationUnit(arrowTypes.get(name));
    if (unit !== undefined)
      return type.kind === 'json'
        ? { ...field, unreadable: 'a duration within a nested value' }
        : duration(field, unit);
    if (type.kind === 'json') return field;
    if (!elements.some(isInNanoseconds)) return { ...field, int96: elements[0]?.number(ELEMENT.type) === INT96 };
    return { ...field, nanoseconds: eachOf(type, field.spelled, (time) => `epoch_ns(${time})`) };
  });
}

function isInNanoseconds(element: Struct): boolean {
  const logical = element.struct(ELEMENT.logical);
  return (logical?.struct(TIMESTAMP) ?? logical?.struct(TIME))?.struct(UNIT)?.fields.has(NANOS) ?? false;
}

function splitColumns(metadata: Struct): Set<string> {
  const isSplit = (column: Struct): boolean =>
    column.number(COLUMN.type) === FIXED_LENGTH && column.items(COLUMN.encodings).includes(BYTE_STREAM_SPLIT);
  const columns = metadata.structs(FILE.rowGroups).flatMap(columnsOf).filter(isSplit);
  return new Set(columns.map((column) => Buffer.from(column.items(COLUMN.path)[0] as Uint8Array).toString()));
}

/** Parquet has no type for a duration. Arrow writes a bare count, and keeps its own schema beside Parquet's. */
function arrowTypesOf(metadata: Struct): Map<string, DataType> {
  const pair = metadata.structs(FILE.keyValues).find((each) => each.text(1) === 'ARROW:schema');
  if (!pair) return new Map();
  const { fields } = RecordBatchReader.from(new Uint8Array(Buffer.from(pair.text(2) ?? '', 'base64'))).open().schema;
  return new Map(fields.map(({ name, type }) => [name, type]));
}

function durationUnit(type: DataType | undefined): TimeUnit | undefined {
  if (DataType.isDuration(type)) return type.unit;
  if (DataType.isDictionary(type)) return durationUnit(type.dictionary);
  return type?.children?.map((child) => durationUnit(child.type)).find((unit) => unit !== undefined);
}

function duration({ name, type: counted, spelled }: TypedField, unit: TimeUnit): TypedField {
  const element = { kind: 'interval' } as const;
  const type: SqlType = counted.kind === 'array' ? { kind: 'array', element } : element;
  const toMicroseconds = [' * 1000000', ' * 1000', '', ' // 1000'][unit];
  const value = eachOf(type, spelled, (count) => `to_microseconds(${count}${toMicroseconds})`);
  return { name, type, spelled: value, ...(unit === 3 && { nanoseconds: spelled }) };
}
