import { descriptionOf, type ScalarType, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { type Batch, type CopyFormat, encodeRows, foreignRowReader } from '@colonnade/kernel';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Backend } from '../backend.ts';
import { copyDataMessage } from '../wire/replies.ts';
import type { Rows } from './rows.ts';
import { sendRows } from './send-rows.ts';

/** The signature, no flags and no extension. */
const HEADER = Buffer.concat([Buffer.from('PGCOPY\n\xff\r\n\0', 'latin1'), Buffer.alloc(8)]);
const TRAILER = Buffer.of(0xff, 0xff);
const MESSAGE_HEAD_BYTES = 5;

/** The type in which a column's values are read. The insert then checks their length, rounds them, or parses their JSON. */
export function sentType(type: SqlType): SqlType {
  if (type.kind === 'array') return { kind: 'array', element: sentType(type.element) as ScalarType };
  const description = descriptionOf(type);
  if (description.opaque) throw unsupported(`the binary format of ${typeName(type)}`);
  return description.physical === 'text' || description.codec
    ? TEXT
    : type.kind === 'decimal'
      ? type
      : description.type;
}

export async function* readBinaryCopy(
  data: AsyncIterable<Uint8Array>,
  types: readonly SqlType[],
): AsyncGenerator<Batch> {
  const read = foreignRowReader('copy', types.map(sentType), false, types);
  let size = 0;
  for await (const bytes of data) {
    size += bytes.length;
    const { full, rest } = read(bytes);
    if (rest?.length) throw new ColonnadeError('22P04', 'received copy data after EOF marker');
    yield* full;
  }
  // As in PostgreSQL, the data may end without a trailer, but not within a row.
  const { full, rest } = read(new Uint8Array(), true);
  if (size < HEADER.length || (rest?.length && !HEADER.equals(rest)))
    throw new ColonnadeError('22P04', 'unexpected EOF in COPY data');
  yield* full;
}

/** Drivers take each message for a row, so the header goes with the first. Gives the number of rows. */
export async function sendBinaryCopy(
  backend: Backend,
  rows: Rows,
  copy: CopyFormat,
  signal: AbortSignal,
): Promise<number> {
  const types = present(rows.fields).map(({ type }) => type);
  const format = { copy, binary: types.map(() => true) };
  const first = await rows.take(1, signal);
  const row = first && encodeRows(first, { ...format, types, timeZone: 'UTC' }).subarray(MESSAGE_HEAD_BYTES);
  backend.channel.send(copyDataMessage([HEADER, row ?? TRAILER]));
  if (!row) return 0;
  const others = await sendRows(backend, rows, format, Number.POSITIVE_INFINITY, signal);
  backend.channel.send(copyDataMessage([TRAILER]));
  return 1 + others;
}
