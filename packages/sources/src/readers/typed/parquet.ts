import { TEXT } from '@colonnade/catalog';
import { ColonnadeError, hasCode, quoteText, unsupported } from '@colonnade/protocol';
import type { Load } from '../context.ts';
import { standardCsv } from '../csv/standard.ts';
import type { OpenFile } from '../local/open-files.ts';
import { verifyChecksums } from '../parquet/checksums.ts';
import { elementsByColumn, FILE, readFooter, writeFooter } from '../parquet/footer.ts';
import type { Source } from '../source.ts';
import { amendSchema, type ParquetField, parquetFields } from './parquet-schema.ts';
import { decimalText, typedSource } from './typed-source.ts';

export async function readParquet(load: Load, file: OpenFile): Promise<Source> {
  const { relation, fields } = await openParquet(load, file).catch((error: Error) => {
    if (hasCode(error, 'XX001', '0A000', '22008')) throw error;
    const detail = error.message.replaceAll(file.path, file.name);
    throw new ColonnadeError('22P04', `${file.name} is not a whole Parquet file`, { detail });
  });
  return typedSource(load, file, relation, fields);
}

async function openParquet(load: Load, file: OpenFile): Promise<{ relation: string; fields: ParquetField[] }> {
  const encrypted = unsupported(`${file.name}: an encrypted Parquet file`);
  if (file.startsWith('PARE')) throw encrypted;
  const { metadata, start } = readFooter(file);
  if (metadata.fields.has(FILE.encryption)) throw encrypted;
  verifyChecksums(file, metadata);
  const scales = amendSchema(metadata);
  const { path } = scales ? await load.files.copy(file.name, file.withEnd(start, writeFooter(metadata))) : file;
  const described = await load.kernel.describe(`FROM read_parquet(${quoteText(path)})`);
  const scan = (more = ''): string =>
    `read_parquet(${quoteText(path)}${more}) AS file(${described.map((_, at) => `c${at}`)})`;
  const fields = parquetFields(metadata, elementsByColumn(metadata), described, scales);
  const beside: string[] = [];
  for (const [at, { name, wideScale, int96 }] of fields.entries()) {
    if (wideScale !== undefined) beside.push(await decimalsOf(load, scan(), at, wideScale));
    if (!int96) continue;
    await checkRange(load, file, scan(), at, name);
    // The usual reading drops the nanoseconds, and only a column that has some needs the other.
    const parts = scan(`, int96_as = 'struct'`);
    const [hasNanoseconds] = await load.kernel.summarize([`bool_or(epoch_ns(c${at}.time) % 1000 <> 0)`], parts);
    if (!hasNanoseconds) continue;
    beside.push(`(SELECT c${at}.date || ' ' || c${at}.time AS n${at} FROM ${parts})`);
    fields[at] = { name, type: TEXT, spelled: `n${at}`, textFor: 'nanoseconds' };
  }
  return { relation: `(FROM ${[scan(), ...beside].join(' POSITIONAL JOIN ')})`, fields };
}

/** Spark's arithmetic overflows for a time that is hundreds of thousands of years away, and leaves a day that no reader agrees on. */
async function checkRange({ kernel }: Load, file: OpenFile, scan: string, at: number, name: string): Promise<void> {
  const [isOutside] = await kernel.summarize([`min(c${at}) < TIMESTAMP '4714-11-24 (BC)'`], scan);
  if (isOutside)
    throw new ColonnadeError('22008', `${file.name}, column "${name}": an INT96 timestamp is out of range`);
}

/** The kernel has no arithmetic that is wide enough to print them. */
async function decimalsOf({ kernel, files }: Load, scan: string, at: number, scale: number): Promise<string> {
  async function* lines(): AsyncGenerator<Uint8Array> {
    for await (const page of kernel.pages([`hex(c${at})`], scan))
      yield Buffer.from(page.map(([hex]) => `${hex == null ? '' : decimalText(hex, scale)}\n`).join(''));
  }
  return `(FROM ${standardCsv(await files.copy('', lines()), { columns: [`d${at}`] })})`;
}
