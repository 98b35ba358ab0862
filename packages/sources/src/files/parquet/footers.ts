import { createHash, randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Field, Kernel } from '@colonnade/kernel';
import { ColonnadeError, hasCode, present, quoteText, unsupported } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import { startOf } from '../../readers/parquet/checksums.ts';
import {
  CHUNK,
  COLUMN,
  columnsOf,
  ELEMENT,
  elementsByColumn,
  FILE,
  MAGIC,
  ROW_GROUP,
  writeFooter,
} from '../../readers/parquet/footer.ts';
import { readStruct, Struct, writeStruct } from '../../readers/parquet/thrift.ts';
import { amendSchema, INT96, type ParquetField, parquetFields } from '../../readers/typed/parquet-schema.ts';
import type { FileCache } from '../file-cache.ts';
import type { FileStore, StoredFile } from '../stores/store.ts';
import { type ChunkStatistics, statisticsOf } from './statistics.ts';

/** Enough for most footers, and a small share of all but the smallest files. */
const TAIL_BYTES = 2 ** 12;
const MOST_FOOTER_BYTES = 2 ** 26;
/** About how much more memory a footer takes here than in its file. */
const EXPANSION = 8;
const CACHE_BYTES = 2 ** 27;
/** DuckDB's names for columns of its own, which a file must not hide. */
export const [FILE_INDEX, ROW_NUMBER] = ['file_index', 'file_row_number'];

export interface FooterField extends ParquetField {
  /** The positions of its chunks in a row group. A nested value has several. */
  readonly leaves: readonly number[];
  readonly hasInt96: boolean;
  /** The id that its writer gave it, and those of the fields within it that have one, depth first. */
  readonly id: number | undefined;
  readonly inner: readonly { readonly id: number; readonly name: string | undefined }[];
}

export interface RowGroup {
  readonly index: number;
  readonly rows: number;
  /** Where it starts in the file. */
  readonly start: number;
  /** Names it, and its file's version. */
  readonly key: string;
  /** The bytes of each chunk. */
  readonly sizes: readonly number[];
  /** Its part of the footer. */
  readonly metadata: Buffer;
  /** For each field that is not nested. */
  readonly statistics: readonly (ChunkStatistics | undefined)[];
}

export interface ParquetFooter {
  /** The metadata without any row group. Files that have the same can be read as one. */
  readonly head: Buffer;
  readonly schemaKey: string;
  readonly fields: readonly FooterField[];
  readonly rowGroups: readonly RowGroup[];
}

export const versionKey = (store: FileStore, { path, size, version }: StoredFile): string =>
  JSON.stringify([store.identity, path, size, version]);

/** The footers that a node has read, by their files' versions. */
export class Footers {
  readonly #kernel: Kernel;
  readonly #cache: FileCache;
  readonly #footers = new LRUCache<string, ParquetFooter>({ maxSize: CACHE_BYTES });
  readonly #described = new LRUCache<string, Promise<Field[]>>({ max: 1000 });

  constructor(kernel: Kernel, cache: FileCache) {
    this.#kernel = kernel;
    this.#cache = cache;
  }

  async of(store: FileStore, file: StoredFile, signal: AbortSignal): Promise<ParquetFooter> {
    const key = versionKey(store, file);
    const known = this.#footers.get(key);
    if (known) return known;
    const name = store.url + file.path;
    const bytes = await fetchFooter(store, file, signal);
    const footer = await this.#parse(name, bytes, file.size, key).catch((error: Error) => {
      throw hasCode(error, '0A000') ? error : notWhole(name, error.message);
    });
    this.#footers.set(key, footer, { size: EXPANSION * bytes.length });
    return footer;
  }

  async #parse(name: string, bytes: Buffer, size: number, key: string): Promise<ParquetFooter> {
    const metadata = readStruct(bytes).struct;
    if (metadata.fields.has(FILE.encryption)) throw encrypted(name);
    const scales = amendSchema(metadata);
    const columns = elementsByColumn(metadata);
    const head = headOf(metadata);
    const schemaKey = createHash('sha256').update(head).digest('base64');
    let leaves = 0;
    const fields = parquetFields(metadata, columns, await this.#describe(schemaKey, head), scales).map((field, at) => {
      const own = present(columns[at]).filter((element) => !element.number(ELEMENT.children));
      const hasInt96 = own.some((element) => element.number(ELEMENT.type) === INT96);
      const [top, ...within] = present(columns[at]);
      const inner = within.flatMap((element) => {
        const id = element.number(ELEMENT.id);
        return id === undefined ? [] : { id, name: element.text(ELEMENT.name) };
      });
      return { ...field, leaves: own.map(() => leaves++), hasInt96, id: top?.number(ELEMENT.id), inner };
    });
    const rowGroups = metadata.structs(FILE.rowGroups).flatMap((group, index): RowGroup | [] => {
      const [rows, chunks] = [present(group.number(ROW_GROUP.rows)), columnsOf(group)];
      if (rows === 0) return [];
      if (group.structs(ROW_GROUP.columns).some((chunk) => chunk.text(CHUNK.file)))
        throw unsupported(`${name}: a Parquet file whose rows are in other files`);
      if (rows < 0 || chunks.length !== leaves || !chunks.every((chunk) => liesWithin(chunk, size)))
        throw new Error(`Row group ${index + 1} does not fit the file.`);
      const statistics = fields.map(({ type, leaves: [leaf = 0] }, at) => {
        const [element, inner] = present(columns[at]);
        return inner || type.kind === 'array' ? undefined : statisticsOf(present(chunks[leaf]), present(element), type);
      });
      const sizes = chunks.map((chunk) => present(chunk.number(COLUMN.compressedBytes)));
      const start = Math.min(...chunks.map(startOf));
      return { index, rows, start, key: `${key} ${index}`, sizes, metadata: writeStruct(group), statistics };
    });
    return { head, schemaKey, fields, rowGroups };
  }

  /** The types are those that DuckDB gives to a file with the same schema and no rows. */
  #describe(key: string, head: Buffer): Promise<Field[]> {
    const describe = async (): Promise<Field[]> => {
      const path = join(this.#cache.directory, randomUUID());
      try {
        await writeFile(path, [Buffer.from(MAGIC), writeFooter(readStruct(head).struct)]);
        return await this.#kernel.describe(`FROM read_parquet(${quoteText(path)}, hive_partitioning = false)`);
      } finally {
        await rm(path, { force: true });
      }
    };
    const described = this.#described.get(key) ?? describe();
    this.#described.set(key, described);
    described.catch(() => this.#described.delete(key));
    return described;
  }
}

function liesWithin(chunk: Struct, size: number): boolean {
  const length = chunk.number(COLUMN.compressedBytes) ?? -1;
  return startOf(chunk) >= MAGIC.length && length > 0 && startOf(chunk) + length <= size;
}

function headOf(metadata: Struct): Buffer {
  const bare = new Struct();
  for (const [id, field] of metadata.fields) if (id !== FILE.keyValues) bare.fields.set(id, field);
  bare.setStructs(FILE.rowGroups, []);
  bare.setNumber(FILE.rows, 0);
  const head = readStruct(writeStruct(bare)).struct;
  for (const [element] of elementsByColumn(head)) {
    const name = element?.text(ELEMENT.name)?.toLowerCase();
    if (name === FILE_INDEX || name === ROW_NUMBER) element?.setText(ELEMENT.name, `own ${name}`);
  }
  return writeStruct(head);
}

async function fetchFooter(store: FileStore, file: StoredFile, signal: AbortSignal): Promise<Buffer> {
  const { size } = file;
  const name = store.url + file.path;
  const tail = size < 12 ? Buffer.alloc(0) : await store.read(file, Math.max(size - TAIL_BYTES, 0), size, signal);
  const marker = tail.subarray(-4).toString('latin1');
  if (marker !== MAGIC) throw marker === 'PARE' ? encrypted(name) : notWhole(name, 'It has no end marker.');
  const length = tail.readUInt32LE(tail.length - 8) + 8;
  if (length + MAGIC.length > size) throw notWhole(name, 'Its metadata is longer than the file.');
  if (length > MOST_FOOTER_BYTES) throw new ColonnadeError('54000', `${name} has more than 64 MB of metadata`);
  const rest = length > tail.length ? [await store.read(file, size - length, size - tail.length, signal)] : [];
  return Buffer.concat([...rest, tail]).subarray(-length, -8);
}

const encrypted = (name: string): ColonnadeError => unsupported(`${name}: an encrypted Parquet file`);
const notWhole = (name: string, detail: string): ColonnadeError =>
  new ColonnadeError('22P04', `${name} is not a whole Parquet file`, { detail });
