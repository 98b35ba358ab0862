import { createReadStream } from 'node:fs';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import iconv from 'iconv-lite';
import { report } from '../../output/streams.ts';
import type { Load } from '../load.ts';
import type { OpenFile } from '../open-files.ts';
import { quoteText } from '../reader.ts';
import { findLayout, type Layout } from './header.ts';
import { isBlank, malformed, readRecords } from './records.ts';

const TIDY_CHUNK = 2 ** 20;

/** A CSV file whose every row has been seen to parse. Its columns are text, and are named c0, c1 and so on. */
export interface CsvTable {
  readonly file: string;
  readonly delimiter: string;
  readonly from: string;
  readonly rows: number;
  /** Empty only for a column with neither a name nor a value, as a delimiter at the end of each line makes. */
  readonly headings: readonly string[];
  lineOf(position: number, value: string | null): Promise<number | undefined>;
}

export async function openCsv(load: Load, original: OpenFile): Promise<CsvTable> {
  const file = await inUtf8(load, original);
  const layout = await findLayout(file, load.target, load.options);
  for (const { line, fields } of layout.above) {
    report(
      `NOTICE: ${file.name}, line ${line} is above the header, and is skipped: ${fields.filter(Boolean).join(' ')}`,
    );
  }
  const scanned = (await scanInPlace(load, file, layout)) ?? (await scanTidied(load, file, layout));
  return {
    ...scanned,
    file: file.name,
    delimiter: layout.delimiter,
    async lineOf(position, value) {
      for await (const { line, fields } of readRecords(file, layout)) {
        const isRow = line > layout.header.line && (layout.header.fields.length === 1 || !fields.every(isBlank));
        if (isRow && (fields[position] === (value ?? '') || fields[position] === (value ?? load.options.null)))
          return line;
      }
      return undefined;
    },
  };
}

async function inUtf8({ files, options }: Load, file: OpenFile): Promise<OpenFile> {
  const encoding =
    options.encoding ?? (file.startsWith(0xff, 0xfe) || file.startsWith(0xfe, 0xff) ? 'utf-16' : 'utf-8');
  if (/^utf-?8$/i.test(encoding)) return file;
  if (!iconv.encodingExists(encoding)) throw new ColonnadeError('22023', `"${encoding}" is not a known encoding`);
  return files.copy(file.name, createReadStream(file.path), iconv.decodeStream(encoding) as NodeJS.ReadWriteStream);
}

type Scanned = Pick<CsvTable, 'from' | 'rows' | 'headings'> & { readonly emptyRows: number };

/** Undefined if DuckDB cannot read the file as it is, or cannot be trusted to. */
async function scanInPlace(load: Load, file: OpenFile, layout: Layout): Promise<Scanned | undefined> {
  const { line, fields } = layout.header;
  // It reports no fault in a header that it skips, and a line break or a quote in a name can make it skip rows too.
  if (line > 1 || fields.some((field) => /["\r\n]/.test(field))) return undefined;
  const scanned = await scan(load, file, layout).catch(() => undefined);
  // With one column, it takes a stray CRLF for two line ends, and so for a NULL.
  return fields.length === 1 && scanned?.emptyRows ? undefined : scanned;
}

/** Reads every value once. In its strict mode DuckDB fails on what it would otherwise drop or pad. */
async function scan(
  { reader, options }: Load,
  file: OpenFile,
  { delimiter, spaced, header }: Layout,
): Promise<Scanned> {
  const names = header.fields.map((_, position) => `c${position}`);
  const read = `read_csv(${quoteText(file.path)}, auto_detect = false, strict_mode = true, header = true,
    delim = ${quoteText(delimiter)}, quote = '"', escape = '"', allow_quoted_nulls = false,
    nullstr = [${[...new Set(['', options.null ?? ''])].map(quoteText)}],
    columns = {${names.map((name) => `${name}: 'VARCHAR'`)}})`;
  const unspaced = names.map((name) => `if(${name} = ' ', NULL, ltrim(${name}, ' ')) AS ${name}`);
  const all = spaced ? `(SELECT ${unspaced} FROM ${read})` : read;
  const hasValue = `coalesce(${names}) IS NOT NULL`;
  const counts = ['count(*)', `count(*) FILTER (${hasValue})`, ...names.map((name) => `count(nullif(${name}, ''))`)];
  const [total = 0, nonEmpty = 0, ...values] = await reader.summarize<number>(counts, all);
  // In a file of one column, an empty line is how NULL is written.
  const dropsEmpty = nonEmpty < total && names.length > 1 && !options.keepEmptyRows;
  if (dropsEmpty) {
    report(`NOTICE: ${file.name}: skipped ${total - nonEmpty} empty row(s); --keep-empty-rows loads them as NULLs`);
  }
  return {
    from: dropsEmpty ? `(FROM ${all} WHERE ${hasValue})` : all,
    emptyRows: total - nonEmpty,
    rows: dropsEmpty ? nonEmpty : total,
    headings: header.fields.map((field, position) =>
      isBlank(field) ? (values[position] ? `column${position + 1}` : '') : field,
    ),
  };
}

/** Either names the line at fault, or finds that there was only a title, a line of spaces or mixed line ends. */
async function scanTidied(load: Load, file: OpenFile, layout: Layout): Promise<Scanned> {
  const copy = await load.files.copy(file.name, tidy(file, layout));
  return scan(load, copy, layout).catch((error: unknown) => {
    const [detail] = toColonnadeError(error).message.split(/\s*Possible (?:fix|solution)/i);
    throw new ColonnadeError('22P04', `${file.name} is not well-formed CSV`, { detail });
  });
}

async function* tidy(file: OpenFile, layout: Layout): AsyncGenerator<Uint8Array> {
  const { delimiter, header } = layout;
  const width = header.fields.length;
  let chunk = `${header.fields.map((_, position) => `c${position}`).join(delimiter)}\n`;
  for await (const { line, fields, raw } of readRecords(file, layout)) {
    if (line <= header.line || (fields.length !== width && fields.every(isBlank))) continue;
    if (fields.length < width || fields.slice(width).some((field) => field !== '')) {
      const hint = fields.length > width ? `Put a value that contains "${delimiter}" in double quotes.` : undefined;
      throw malformed(file, line, `the header has ${width} field(s), and this row has ${fields.length}`, hint);
    }
    chunk += `${raw}\n`;
    if (chunk.length < TIDY_CHUNK) continue;
    yield Buffer.from(chunk, 'latin1');
    chunk = '';
  }
  yield Buffer.from(chunk, 'latin1');
}
