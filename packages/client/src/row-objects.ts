// Rows as objects. They are made from PostgreSQL's text, so that a value that JavaScript has no type for stays exact.
import { checkDistinctNames, type Nested, present, readArrayText } from '@colonnade/protocol';
import type { Data, RecordBatch, Utf8 } from 'apache-arrow';

type Scalar = null | boolean | number | bigint | string | Uint8Array;

/** A decimal, date, time, timestamp, interval, UUID or JSON value is a string. */
export type Row = Record<string, Scalar | Nested<Scalar>>;

const READERS: Readonly<Record<string, (text: string) => Scalar>> = {
  boolean: (text) => text === 't',
  smallint: Number,
  integer: Number,
  bigint: BigInt,
  real: Number,
  'double precision': Number,
  bytea: (text) => Buffer.from(text.slice('\\x'.length), 'hex'),
};

/** `batch` is of a result with `textValues`. */
export function rowsOf({ schema, data, numRows }: RecordBatch): Row[] {
  // A copy of this has every key already, so that even `__proto__` is a plain one.
  const blank: Row = Object.fromEntries(schema.fields.map(({ name }) => [name, null]));
  checkDistinctNames(schema.fields.map(({ name }) => name));
  const rows = Array.from({ length: numRows }, () => ({ ...blank }));
  for (const [position, { name, metadata }] of schema.fields.entries()) {
    const read = readerOf(present(metadata.get('colonnade.type')));
    const column = present(data.children[position]) as Data<Utf8>;
    const textAt = textsOf(column);
    rows.forEach((row, at) => {
      if (column.getValid(at)) row[name] = read(textAt(at));
    });
  }
  return rows;
}

function textsOf({ values, valueOffsets }: Data<Utf8>): (row: number) => string {
  const bytes = Buffer.from(values.buffer, values.byteOffset, values.length);
  return (row) => bytes.toString('utf8', valueOffsets[row], valueOffsets[row + 1]);
}

function readerOf(type: string): (text: string) => Scalar | Nested<Scalar> {
  const read = READERS[type.replace('[]', '')] ?? String;
  return type.endsWith('[]') ? (text) => readArrayText(text, read) : read;
}
