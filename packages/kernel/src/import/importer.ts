import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { DictionaryBatch } from 'apache-arrow/fb/dictionary-batch';
import { Endianness } from 'apache-arrow/fb/endianness';
import { MessageHeader } from 'apache-arrow/fb/message-header';
import { Schema } from 'apache-arrow/fb/schema';
import { type Column, type ForeignArray, native } from '../addon.ts';
import { type Batch, BatchReader, invalidArrow, readBatchMessage, readMessage } from '../arrow/messages.ts';
import type { Field } from '../arrow/schema.ts';
import { concatenate, withHeader } from '../batch.ts';
import { Chunk, chunkOf } from '../chunk.ts';
import { plainWidth, typeCode } from '../native-types.ts';
import { BUFFER_COUNTS, type ForeignType, foreignType } from './foreign-type.ts';

/** As many as a PostgreSQL result can have. */
const MAX_FIELDS = 1664;
const FORMATS = Object.keys(BUFFER_COUNTS);

/** Reads a stream of Arrow IPC messages from outside. Every bound, offset, string and range is checked. */
export class ArrowImporter {
  /** Text is `text`, whatever its metadata claims: only a cast can check a narrower type. */
  readonly fields: readonly Field[];
  private readonly types: readonly ForeignType[];
  private readonly dictionaries = new Map<bigint, { readonly type: ForeignType; words: Column }>();
  private readonly mayBeShaped: boolean;

  /** Lists that a kernel has made `mayBeShaped`: they may begin with the header that gives an array's shape. */
  constructor(schemaHeader: Uint8Array, { mayBeShaped = false }: { mayBeShaped?: boolean | undefined } = {}) {
    this.mayBeShaped = mayBeShaped;
    const fields = readFields(schemaHeader);
    this.fields = fields.map(({ name, foreign }) => ({ name, type: foreign.type }));
    this.types = fields.map(({ foreign }) => foreign);
    for (const type of this.types) this.declareDictionary(type.elements ?? type);
  }

  /** A dictionary gives no chunk. A chunk is a copy, in the plain encoding of the fields' types. */
  read(header: Uint8Array, body: Uint8Array): Chunk | undefined {
    const batch = this.readPlain(header, body);
    return (
      batch &&
      chunkOf(
        batch,
        this.fields.map(({ type }) => type),
      )
    );
  }

  /** As `read`, for a body that will not change: the columns that need no conversion are checked, and not copied. */
  readInPlace(header: Uint8Array, body: Uint8Array): Chunk | undefined {
    const reader = this.open(header, body);
    if (!reader) return undefined;
    const { rows } = reader;
    const arrays = this.readArrays(reader, this.types);
    const given = this.fields.map(({ type }, at) => ({ type, array: present(arrays[at]) }));
    // Columns that share their bytes may be far larger than the body, and the copy limits their size.
    const overlap = arrays.flatMap(({ buffers }) => buffers).reduce((sum, { length }) => sum + length, 0) > body.length;
    const rest = given.filter(
      ({ type, array }) => overlap || !native((addon) => addon.usableInPlace(typeCode(type), array, rows)),
    );
    const [types, others] = [rest.map(({ type }) => type), rest.map(({ array }) => array)];
    const copies = chunkOf(importArrays(types, others, rows), types).columns;
    const columns = given.map(
      (column): Column =>
        copies[rest.indexOf(column)] ?? {
          rows,
          nulls: 0,
          width: plainWidth(column.type),
          buffers: column.array.buffers,
        },
    );
    return new Chunk(rows, columns);
  }

  /** As `read`, but gives a batch. */
  readPlain(header: Uint8Array, body: Uint8Array): Batch | undefined {
    const reader = this.open(header, body);
    return reader && this.readBatch(reader, this.types);
  }

  /** A dictionary is taken in, and gives no reader. */
  private open(header: Uint8Array, body: Uint8Array): BatchReader | undefined {
    const { batch, dictionary } = readBatchMessage(header);
    if (batch.compression()) throw unsupported('compressed Arrow data');
    const reader = new BatchReader(batch, body);
    if (!dictionary) return reader;
    this.readDictionary(reader, dictionary);
    return undefined;
  }

  private declareDictionary({ dictionary, type }: ForeignType): void {
    if (!dictionary) return;
    const shared = this.dictionaries.get(dictionary.id);
    if (shared && typeCode(shared.type.type) !== typeCode(type)) throw invalidArrow('a dictionary has two types');
    this.dictionaries.set(dictionary.id, { type: dictionary.values, words: joinColumns(type, []) });
  }

  private readDictionary(reader: BatchReader, message: DictionaryBatch): void {
    const dictionary = this.dictionaries.get(message.id());
    if (!dictionary) throw invalidArrow('a dictionary belongs to no field');
    const words = present(chunkOf(this.readBatch(reader, [dictionary.type]), [dictionary.type.type]).columns[0]);
    dictionary.words = message.isDelta() ? joinColumns(dictionary.type.type, [dictionary.words, words]) : words;
  }

  private readBatch(reader: BatchReader, foreign: readonly ForeignType[]): Batch {
    const types = foreign.map(({ type }) => type);
    return importArrays(types, this.readArrays(reader, foreign), reader.rows);
  }

  private readArrays(reader: BatchReader, foreign: readonly ForeignType[]): ForeignArray[] {
    const arrays = foreign.map((type) => this.readArray(reader, type));
    if (!reader.finished) throw invalidArrow('a batch has more arrays or buffers than its schema');
    return arrays;
  }

  private readArray(reader: BatchReader, { format, width, unit = 0, elements, dictionary }: ForeignType): ForeignArray {
    return {
      format: FORMATS.indexOf(format),
      width,
      unit,
      mayBeShaped: this.mayBeShaped,
      ...reader.nextNode(),
      buffers: reader.nextBuffers(
        BUFFER_COUNTS[format] + (format === 'stringViews' ? reader.nextViewBufferCount() : 0),
      ),
      elements: elements && this.readArray(reader, elements),
      dictionary: dictionary && present(this.dictionaries.get(dictionary.id)).words,
    };
  }
}

function importArrays(types: readonly SqlType[], arrays: readonly ForeignArray[], rows: number): Batch {
  return withHeader(native((addon) => addon.importBatch(types.map(typeCode), arrays, rows)));
}

function readFields(header: Uint8Array): { name: string; foreign: ForeignType }[] {
  const message = readMessage(header);
  const schema: Schema | null = message.headerType() === MessageHeader.Schema ? message.header(new Schema()) : null;
  if (!schema) throw invalidArrow('expected a schema');
  if (schema.endianness() !== Endianness.Little) throw unsupported('big-endian Arrow data');
  if (schema.fieldsLength() > MAX_FIELDS) {
    throw new ColonnadeError('54011', `Arrow data can have at most ${MAX_FIELDS} columns`);
  }
  return Array.from({ length: schema.fieldsLength() }, (_, index) => {
    const field = present(schema.fields(index));
    return { name: field.name() ?? '', foreign: foreignType(field) };
  });
}

function joinColumns(type: SqlType, columns: readonly Column[]): Column {
  const slices = columns.map((column) => ({ columns: [column], start: 0, end: column.rows }));
  return present(chunkOf(concatenate([type], slices), [type]).columns[0]);
}
