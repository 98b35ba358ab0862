import { ColonnadeError } from '@colonnade/protocol';
import { type Data, Field, makeData, RecordBatch, Schema, Struct, Table, Utf8 } from 'apache-arrow';
import { toText } from '../values.ts';
import { MESSAGE_BYTES } from './encode.ts';

type Piece = Table | RecordBatch | object;

/** Arrow data, or objects with a key for each column. */
export type Rows = Table | RecordBatch | Iterable<Piece> | AsyncIterable<Piece>;

const isArrow = (value: unknown): value is Table | RecordBatch =>
  value instanceof Table || value instanceof RecordBatch;

export function canReadTwice(rows: Rows): boolean {
  return isArrow(rows) || Array.isArray(rows);
}

export async function* toBatches(rows: Rows): AsyncGenerator<Schema | RecordBatch> {
  const pieces = isArrow(rows) ? [rows] : rows;
  if (!(Symbol.iterator in Object(pieces) || Symbol.asyncIterator in Object(pieces))) {
    throw new ColonnadeError('22023', 'insert takes an Arrow table, or a list of batches or of row objects');
  }
  const objects = new ObjectRows(Array.isArray(pieces) ? pieces.filter((piece) => !isArrow(piece)) : []);
  for await (const piece of pieces) {
    if (piece instanceof RecordBatch) yield piece;
    else if (piece instanceof Table) yield* [piece.schema, ...piece.batches];
    else if (objects.add(piece) >= MESSAGE_BYTES) yield objects.take();
  }
  if (objects.count > 0) yield objects.take();
}

/** Gathers objects into batches of text, which the server reads as each column's own type. */
class ObjectRows {
  count = 0;
  readonly #columns = new Map<string, (string | null | undefined)[]>();
  #size = 0;
  #sent = false;

  /** The rows that are known beforehand name all their columns at once. */
  constructor(known: readonly object[]) {
    for (const row of known) for (const name of keysOf(row)) if (!this.#columns.has(name)) this.#addColumn(name);
  }

  /** Gives about how many bytes are waiting. */
  add(row: object): number {
    for (const name of keysOf(row)) {
      const text = toText((row as Record<string, unknown>)[name] ?? null, `a value of column "${name}"`);
      (this.#columns.get(name) ?? this.#addColumn(name))[this.count] = text;
      this.#size += text?.length ?? 0;
    }
    this.count++;
    this.#size += 4 * this.#columns.size;
    return this.#size;
  }

  take(): RecordBatch {
    if (this.#columns.size === 0) throw new ColonnadeError('22023', 'the rows to insert name no column');
    const fields = [...this.#columns.keys()].map((name) => new Field(name, new Utf8(), true));
    const children = [...this.#columns.values()].map((texts) => textColumn(texts.splice(0), this.count));
    const data = makeData({ type: new Struct(fields), length: this.count, children });
    this.count = 0;
    this.#size = 0;
    this.#sent = true;
    return new RecordBatch(new Schema(fields), data);
  }

  #addColumn(name: string): (string | null)[] {
    if (this.#sent) {
      throw new ColonnadeError('22023', `column "${name}" appears only after earlier rows were sent without it`, {
        hint: 'Give the first row every key, with null where it has no value.',
      });
    }
    const texts: (string | null)[] = [];
    this.#columns.set(name, texts);
    return texts;
  }
}

function keysOf(row: unknown): string[] {
  if (typeof row === 'object' && row !== null && !Array.isArray(row) && !(row instanceof Map)) return Object.keys(row);
  throw new ColonnadeError('22023', 'each row to insert must be an object with a key for each column');
}

function textColumn(texts: readonly (string | null | undefined)[], length: number): Data<Utf8> {
  const valueOffsets = new Int32Array(length + 1);
  const nullBitmap = new Uint8Array((length + 7) >> 3);
  for (let row = 0, end = 0; row < length; row++) {
    const text = texts[row];
    if (typeof text === 'string') {
      end += Buffer.byteLength(text);
      nullBitmap[row >> 3] = (nullBitmap[row >> 3] ?? 0) | (1 << (row & 7));
    }
    valueOffsets[row + 1] = end;
  }
  return makeData({ type: new Utf8(), length, valueOffsets, nullBitmap, data: Buffer.from(texts.join('')) });
}
