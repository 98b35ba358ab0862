// The Arrow IPC file format.
import { present } from '@colonnade/protocol';
import { Block } from 'apache-arrow/fb/block';
import { Footer } from 'apache-arrow/fb/footer';
import { MetadataVersion } from 'apache-arrow/fb/metadata-version';
import { Builder, ByteBuffer } from 'flatbuffers';
import type { Column, EncodedBatches } from '../addon.ts';
import { Chunk, readColumn } from '../chunk.ts';
import { foreignType } from '../import/foreign-type.ts';
import { plainWidth } from '../native-types.ts';
import { BatchReader, batchHeader, invalidArrow, readBatchMessage } from './messages.ts';
import {
  type EncodedField,
  encodedSchemaHeader,
  type Field,
  readMetadata,
  writeMetadata,
  writeSchema,
} from './schema.ts';

const MAGIC = Buffer.from('ARROW1');
/** Before each message: a continuation marker and the header's length. */
const PREFIX_BYTES = 8;
const EMPTY = new Uint8Array();

interface Placed {
  readonly offset: number;
  readonly headerBytes: number;
  readonly bodyBytes: number;
}

/** The file's bytes, in pieces. `metadata` goes in the footer. */
export function writeArrowFile(
  fields: readonly Field[],
  { columns, batches }: EncodedBatches,
  metadata: Readonly<Record<string, string>>,
): Uint8Array[] {
  const encoded = fields.map((field, position): EncodedField => {
    const { width, dictionary } = present(columns[position]);
    return { ...field, held: field.type, encoding: { width, dictionary: dictionary !== undefined } };
  });
  const pieces: Uint8Array[] = [Buffer.concat([MAGIC], 8)];
  let end = 8;
  const append = (header: Uint8Array, body: Uint8Array): Placed => {
    const framed = frame(header);
    const placed = { offset: end, headerBytes: framed.length, bodyBytes: body.length };
    pieces.push(framed, body);
    end += framed.length + body.length;
    return placed;
  };
  append(encodedSchemaHeader(encoded), EMPTY);
  const dictionaries = columns.flatMap(({ dictionary }, id) =>
    dictionary ? [append(batchHeader(dictionary, id), dictionary.body)] : [],
  );
  const records = batches.map((batch) => append(batchHeader(batch), batch.body));
  append(EMPTY, EMPTY);
  const footer = writeFooter(encoded, dictionaries, records, metadata);
  return [...pieces, footer, new Uint8Array(Int32Array.of(footer.length).buffer), MAGIC];
}

function frame(header: Uint8Array): Buffer {
  const framed = Buffer.alloc(PREFIX_BYTES + 8 * Math.ceil(header.length / 8));
  framed.writeInt32LE(-1, 0);
  framed.writeInt32LE(framed.length - PREFIX_BYTES, 4);
  framed.set(header, PREFIX_BYTES);
  return framed;
}

function writeFooter(
  fields: readonly EncodedField[],
  dictionaries: readonly Placed[],
  records: readonly Placed[],
  metadata: Readonly<Record<string, string>>,
): Uint8Array {
  const builder = new Builder();
  const writeBlocks = (blocks: readonly Placed[]): number => {
    Footer.startRecordBatchesVector(builder, blocks.length);
    for (const { offset, headerBytes, bodyBytes } of blocks.toReversed()) {
      Block.createBlock(builder, BigInt(offset), headerBytes, BigInt(bodyBytes));
    }
    return builder.endVector();
  };
  const schema = writeSchema(builder, fields);
  const dictionaryBlocks = writeBlocks(dictionaries);
  const recordBlocks = writeBlocks(records);
  const pairs = writeMetadata(builder, metadata);
  Footer.startFooter(builder);
  Footer.addVersion(builder, MetadataVersion.V5);
  Footer.addSchema(builder, schema);
  Footer.addDictionaries(builder, dictionaryBlocks);
  Footer.addRecordBatches(builder, recordBlocks);
  Footer.addCustomMetadata(builder, pairs);
  builder.finish(Footer.endFooter(builder));
  return builder.asUint8Array();
}

/** A file that writeArrowFile wrote, read in place. Its contents are trusted, so verify a checksum first. */
export class ArrowFile {
  readonly metadata: ReadonlyMap<string, string>;
  private readonly bytes: Uint8Array;
  private readonly footer: Footer;

  constructor(bytes: Uint8Array) {
    const tail = Buffer.from(bytes.subarray(-4 - MAGIC.length));
    if (!tail.subarray(4).equals(MAGIC)) throw invalidArrow('not an Arrow file');
    const end = bytes.length - tail.length;
    this.bytes = bytes;
    this.footer = Footer.getRootAsFooter(new ByteBuffer(bytes.subarray(end - tail.readInt32LE(), end)));
    this.metadata = readMetadata(this.footer);
  }

  /** Each field has the type that ArrowImporter would give it. */
  read(): { fields: Field[]; chunks: Chunk[] } {
    const schema = present(this.footer.schema(), 'a schema');
    const fields = Array.from({ length: schema.fieldsLength() }, (_, index) => present(schema.fields(index)));
    let dictionaries = 0;
    const readers = fields.map(foreignType).map(({ type, width, dictionary }): ((batch: BatchReader) => Column) => {
      if (!dictionary) return (batch) => readColumn(batch, type, plainWidth(type) > 0 ? width : 0);
      const child = readColumn(this.reader(this.footer.dictionaries(dictionaries++)), type);
      return (batch) => ({ ...readColumn(batch, type, width), child });
    });
    const chunks = Array.from({ length: this.footer.recordBatchesLength() }, (_, index) => {
      const batch = this.reader(this.footer.recordBatches(index));
      const columns = readers.map((read) => read(batch));
      return new Chunk(batch.rows, columns);
    });
    return { fields: fields.map((field) => ({ name: field.name() ?? '', type: foreignType(field).type })), chunks };
  }

  private reader(found: Block | null): BatchReader {
    const block = present(found, 'a block');
    const start = Number(block.offset());
    const bodyStart = start + block.metaDataLength();
    const { batch } = readBatchMessage(this.bytes.subarray(start + PREFIX_BYTES, bodyStart));
    return new BatchReader(batch, this.bytes.subarray(bodyStart, bodyStart + Number(block.bodyLength())));
  }
}
