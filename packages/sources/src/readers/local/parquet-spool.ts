import type { ArrowMessage } from '@colonnade/client';
import { ArrowImporter, type Chunk, type Field } from '@colonnade/kernel';
import { quoteText } from '@colonnade/protocol';
import type { LocalKernel } from './kernel.ts';
import type { OpenFiles } from './open-files.ts';

/** The kernel keeps the order of an input with no more rows than this. */
export const ORDERED_ROWS = 65_536;
const PART_BYTES = 32 * 2 ** 20;

export interface Spooled {
  readonly fields: readonly Field[];
  /** Has the rows in their order, in columns c0, c1 and so on. */
  readonly relation: string;
}

/** Turns a stream of Arrow messages, which the kernel cannot scan, into scratch Parquet files, which it can. */
export async function spool(
  kernel: LocalKernel,
  files: OpenFiles,
  schema: Uint8Array,
  messages: AsyncIterable<ArrowMessage>,
): Promise<Spooled> {
  const importer = new ArrowImporter(schema);
  const types = importer.fields.map(({ type }) => type);
  const columns = [...types.keys()];
  // Parquet's own interval has no sign, and no microseconds.
  const values = types.map((type, at) => {
    const element = type.kind === 'array' ? type.element : type;
    return element.kind === 'interval' ? `CAST(c${at} AS VARCHAR${type === element ? '' : '[]'}) AS c${at}` : `c${at}`;
  });
  const parts: string[] = [];
  let part = { chunks: [] as Chunk[], rows: 0, bytes: 0 };
  const flush = async (): Promise<void> => {
    const { path } = files.scratch('');
    const input = { types, chunks: part.chunks.map((chunk) => ({ chunk, columns })) };
    await kernel.writeParquet(`SELECT ${values} FROM colonnade_input(0)`, path, [input]);
    parts.push(quoteText(path));
    part = { chunks: [], rows: 0, bytes: 0 };
  };
  for await (const { header, body } of messages) {
    const chunk = importer.read(header, body);
    if (!chunk) continue;
    if (part.rows + chunk.rows > ORDERED_ROWS || part.bytes > PART_BYTES) await flush();
    part.chunks.push(chunk);
    part.rows += chunk.rows;
    part.bytes += body.length;
  }
  await flush();
  return { fields: importer.fields, relation: `read_parquet([${parts}])` };
}
