// Iceberg's Avro files. The library's stream decoder takes a file that is cut short for a whole one, so it is given
// one value at a time.
import { inflateRawSync } from 'node:zlib';
import { unsupported } from '@colonnade/protocol';
import avro, { type Type } from 'avro-js/lib/schemas.js';
import { decompress } from 'fzstd';

/** By field id. A long is a bigint. */
export type AvroRecord = Readonly<Record<number, unknown>>;

type Schema = string | Schema[] | Definition;
interface Definition {
  readonly type: string;
  readonly items?: Schema;
  readonly fields?: readonly { readonly type: Schema; readonly 'field-id'?: number }[];
}

const MAGIC = 'Obj\x01';
const MOST_BLOCK_BYTES = 2 ** 28;

const unused = (): never => {
  throw new Error('Longs are only read.');
};
/** The library's own are doubles, which cannot hold a snapshot's id. */
const LONG = avro.types.LongType.using({
  fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
  isValid: (value: unknown) => typeof value === 'bigint',
  ...{ toBuffer: unused, fromJSON: unused, toJSON: unused, compare: unused },
});

const record = (name: string, fields: Record<string, unknown>): unknown => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});
const SYNC = { type: 'fixed', name: 'Sync', size: 16 };
const HEADER = avro.createType(
  record('Header', { meta: { type: 'map', values: bounded(avro.createType({ type: 'bytes' })) }, sync: SYNC }),
);
const BLOCK = avro.createType(record('Block', { count: 'long', data: 'bytes', sync: SYNC }));

export function readAvro(bytes: Buffer): AvroRecord[] {
  if (bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) throw new Error('It is not an Avro file.');
  const file = { bytes, offset: MAGIC.length };
  const { meta, sync } = next<{ meta: Record<string, Buffer>; sync: Buffer }>(HEADER, file);
  const schema = JSON.parse(String(meta['avro.schema'])) as Schema;
  const type = bounded(typeOf(schema, { long: LONG }));
  const records: AvroRecord[] = [];
  while (file.offset < bytes.length) {
    const { count, data, sync: end } = next<{ count: number; data: Buffer; sync: Buffer }>(BLOCK, file);
    if (!end.equals(sync)) throw new Error('A block has no end marker.');
    const block = { bytes: expanded(data, String(meta['avro.codec'] ?? 'null')), offset: 0 };
    for (let read = 0; read < count; read++) records.push(plain(next(type, block), schema) as AvroRecord);
    if (block.offset !== block.bytes.length) throw new Error('A block is longer than its records.');
  }
  return records;
}

function next<Value>(type: Type, input: { readonly bytes: Buffer; offset: number }): Value {
  const { value, offset } = type.decode(input.bytes, input.offset);
  if (offset <= input.offset) throw new Error('It is cut short.');
  input.offset = offset;
  return value as Value;
}

function expanded(data: Buffer, codec: string): Buffer {
  if (codec === 'null') return data;
  if (codec === 'deflate') return inflateRawSync(data, { maxOutputLength: MOST_BLOCK_BYTES });
  if (codec === 'zstandard') return Buffer.from(decompress(data));
  throw unsupported(`an Iceberg manifest that is compressed with ${codec}`);
}

/** The library reads as many items as a list claims to have, even past the end of the bytes. */
function bounded(item: Type): Type {
  const guarded = Object.create(item) as Type;
  guarded._read = (tap) => {
    const start = tap.pos;
    const value = item._read(tap);
    if (tap.isValid() && tap.pos > start) return value;
    throw new Error('It is cut short.');
  };
  return guarded;
}

/** Fields are named by their positions, since the library refuses some names that Iceberg writes. */
function typeOf(schema: Schema, registry: Record<string, Type>): Type {
  const parse = (definition: unknown): Type => avro.createType(definition, { registry });
  if (typeof schema === 'string') return registry[schema] ?? parse({ type: schema });
  if (Array.isArray(schema)) return parse(schema.map((branch) => typeOf(branch, registry)));
  if (schema.items) return parse({ type: 'array', items: bounded(typeOf(schema.items, registry)) });
  if (schema.type === 'map') throw new Error('It has a map, which no manifest does.');
  const fields = schema.fields?.map(({ type }, at) => ({ name: `f${at}`, type: typeOf(type, registry) }));
  return registry[schema.type] ?? parse({ ...schema, fields });
}

function plain(value: unknown, schema: Schema | undefined): unknown {
  if (value === null || schema === undefined || typeof schema === 'string') return value;
  if (Array.isArray(schema)) {
    const branch = schema.find((one) => one !== 'null');
    return plain(Object.values(value as object)[0], branch);
  }
  const { items, fields } = schema;
  if (items) return (value as unknown[]).map((item) => plain(item, items));
  if (!fields) return value;
  const named = value as Record<string, unknown>;
  return Object.fromEntries(fields.map((field, at) => [field['field-id'], plain(named[`f${at}`], field.type)]));
}
