import { descriptionOf, isSentAsText, type ScalarType, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { Date as ArrowDate } from 'apache-arrow/fb/date';
import { DateUnit } from 'apache-arrow/fb/date-unit';
import { Decimal } from 'apache-arrow/fb/decimal';
import { DictionaryEncoding } from 'apache-arrow/fb/dictionary-encoding';
import { Field as ArrowField } from 'apache-arrow/fb/field';
import { FixedSizeBinary } from 'apache-arrow/fb/fixed-size-binary';
import { FloatingPoint } from 'apache-arrow/fb/floating-point';
import { Int } from 'apache-arrow/fb/int';
import { Interval } from 'apache-arrow/fb/interval';
import { IntervalUnit } from 'apache-arrow/fb/interval-unit';
import { KeyValue } from 'apache-arrow/fb/key-value';
import { MessageHeader } from 'apache-arrow/fb/message-header';
import { Precision } from 'apache-arrow/fb/precision';
import { Schema } from 'apache-arrow/fb/schema';
import { Time } from 'apache-arrow/fb/time';
import { TimeUnit } from 'apache-arrow/fb/time-unit';
import { Timestamp } from 'apache-arrow/fb/timestamp';
import { Type } from 'apache-arrow/fb/type';
import { Builder } from 'flatbuffers';
import type { Encoding } from '../chunk.ts';
import { plainWidth } from '../native-types.ts';
import { finishMessage } from './messages.ts';

export interface Field {
  readonly name: string;
  readonly type: SqlType;
  /** In a result: the ids of the table and the column that it gives unchanged. */
  readonly base?: { readonly table: number; readonly column: number } | undefined;
}

/** A field of SQL type `type` whose arrays hold `held`. Its dictionary, if any, has the field's position as its id. */
export interface EncodedField extends Field {
  readonly held: SqlType;
  readonly encoding?: Encoding | undefined;
}

export const TYPE_KEY = 'colonnade.type';
export const EXTENSION_KEY = 'ARROW:extension:name';

export function schemaHeader(fields: readonly Field[]): Uint8Array {
  return encodedSchemaHeader(fields.map(({ name, type }) => ({ name, type, held: type })));
}

/** For a client, to whom `numeric` is text. */
export function resultSchemaHeader(fields: readonly Field[]): Uint8Array {
  return encodedSchemaHeader(fields.map(({ name, type }) => ({ name, type, held: resultType(type) })));
}

/** The type that a client's batches hold a column in. */
export function resultType(type: SqlType): SqlType {
  const scalar = (own: ScalarType): ScalarType => (isSentAsText(own) ? TEXT : own);
  return type.kind === 'array' ? { kind: 'array', element: scalar(type.element) } : scalar(type);
}

export function textSchemaHeader(fields: readonly Field[]): Uint8Array {
  return encodedSchemaHeader(fields.map(({ name, type }) => ({ name, type, held: TEXT })));
}

export function encodedSchemaHeader(fields: readonly EncodedField[]): Uint8Array {
  const builder = new Builder(256 + 192 * fields.length);
  return finishMessage(builder, MessageHeader.Schema, writeSchema(builder, fields), 0);
}

export function writeSchema(builder: Builder, fields: readonly EncodedField[]): number {
  const written = fields.map((field, position) => writeField(builder, field, position));
  const vector = Schema.createFieldsVector(builder, written);
  Schema.startSchema(builder);
  Schema.addFields(builder, vector);
  return Schema.endSchema(builder);
}

export function writeMetadata(builder: Builder, metadata: Readonly<Record<string, string>>): number {
  const pairs = Object.entries(metadata).map(([key, value]) =>
    KeyValue.createKeyValue(builder, builder.createSharedString(key), builder.createString(value)),
  );
  return ArrowField.createCustomMetadataVector(builder, pairs);
}

export function readMetadata(owner: Pick<ArrowField, 'customMetadata' | 'customMetadataLength'>): Map<string, string> {
  const pairs = Array.from({ length: owner.customMetadataLength() }, (_, index) => owner.customMetadata(index));
  return new Map(pairs.map((pair) => [pair?.key() ?? '', pair?.value() ?? '']));
}

function writeField(builder: Builder, { name, type, held, encoding }: EncodedField, position: number): number {
  const elements =
    held.kind === 'array' && type.kind === 'array'
      ? [writeField(builder, { name: 'item', type: type.element, held: held.element }, position)]
      : [];
  const children = ArrowField.createChildrenVector(builder, elements);
  const [kind, details] = writeType(builder, held, encoding?.width ?? plainWidth(held));
  const dictionary = encoding?.dictionary ? writeDictionaryEncoding(builder, position, encoding.width) : 0;
  const { arrowExtension } = descriptionOf(held);
  const extension: Record<string, string> = arrowExtension ? { [EXTENSION_KEY]: arrowExtension } : {};
  const metadata = writeMetadata(builder, { [TYPE_KEY]: typeName(type), ...extension });
  const label = builder.createString(name);
  ArrowField.startField(builder);
  ArrowField.addName(builder, label);
  ArrowField.addNullable(builder, true);
  ArrowField.addTypeType(builder, kind);
  ArrowField.addType(builder, details);
  ArrowField.addDictionary(builder, dictionary);
  ArrowField.addChildren(builder, children);
  ArrowField.addCustomMetadata(builder, metadata);
  return ArrowField.endField(builder);
}

function writeDictionaryEncoding(builder: Builder, id: number, width: number): number {
  const codes = Int.createInt(builder, 8 * width, true);
  DictionaryEncoding.startDictionaryEncoding(builder);
  DictionaryEncoding.addId(builder, BigInt(id));
  DictionaryEncoding.addIndexType(builder, codes);
  return DictionaryEncoding.endDictionaryEncoding(builder);
}

function writeType(builder: Builder, type: SqlType, width: number): [kind: Type, details: number] {
  const bare = (kind: Type): [Type, number] => {
    builder.startObject(0);
    return [kind, builder.endObject()];
  };
  if (type.kind === 'array') return bare(Type.List);
  const { physical } = descriptionOf(type);
  switch (physical) {
    case 'boolean':
      return bare(Type.Bool);
    case 'smallint':
    case 'integer':
    case 'bigint':
      return [Type.Int, Int.createInt(builder, 8 * width, true)];
    case 'real':
    case 'double': {
      const precision = physical === 'real' ? Precision.SINGLE : Precision.DOUBLE;
      return [Type.FloatingPoint, FloatingPoint.createFloatingPoint(builder, precision)];
    }
    case 'decimal': {
      const { precision: declared, scale } = type as SqlType & { kind: 'decimal' };
      const precision = Math.min(declared, Math.floor(Math.log10(2) * (8 * width - 1)));
      return [Type.Decimal, Decimal.createDecimal(builder, precision, scale, 8 * width)];
    }
    case 'numeric':
    case 'bytes16':
      return [Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(builder, width)];
    case 'date':
      return [Type.Date, ArrowDate.createDate(builder, DateUnit.DAY)];
    case 'time':
      return [Type.Time, Time.createTime(builder, TimeUnit.MICROSECOND, 64)];
    case 'timestamp':
    case 'timestamptz': {
      const zone = physical === 'timestamptz' ? builder.createString('UTC') : 0;
      return [Type.Timestamp, Timestamp.createTimestamp(builder, TimeUnit.MICROSECOND, zone)];
    }
    case 'interval':
      return [Type.Interval, Interval.createInterval(builder, IntervalUnit.MONTH_DAY_NANO)];
    case 'bytes':
      return bare(Type.Binary);
    case 'text':
      return bare(Type.Utf8);
  }
}
