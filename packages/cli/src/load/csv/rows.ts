// Which records of a file are its rows.
import { createReadStream } from 'node:fs';
import type { OpenFile } from '../../local/open-files.ts';
import type { Rejects } from '../rejects.ts';
import type { Line } from '../source.ts';
import type { Layout } from './header.ts';
import { type CsvRecord, isBlank, malformed, readRecords } from './records.ts';

const CHUNK_BYTES = 2 ** 20;

/** Empty fields past the last column do no harm. */
function fits({ fields }: CsvRecord, { header }: Layout): boolean {
  return fields.length >= header.fields.length && fields.slice(header.fields.length).every((field) => field === '');
}

const lineOf = ({ line, raw }: CsvRecord): Line => ({ line, text: Buffer.from(raw, 'latin1').toString() });

export async function* linesOf(file: OpenFile, layout: Layout): AsyncGenerator<Line> {
  for await (const record of readRecords(file, layout)) {
    if (record.line > layout.header.line && fits(record, layout)) yield lineOf(record);
  }
}

/** The same rows under a plain header, with one kind of line end. */
export async function* tidy(file: OpenFile, layout: Layout, rejects: Rejects | undefined): AsyncGenerator<Uint8Array> {
  const { delimiter, header } = layout;
  let chunk = `${header.fields.map((_, position) => `c${position}`).join(delimiter)}\n`;
  for await (const record of readRecords(file, layout)) {
    if (record.line <= header.line) continue;
    if (fits(record, layout)) chunk += `${record.raw}\n`;
    else if (!record.fields.every(isBlank)) refuse(file, layout, record, rejects);
    if (chunk.length < CHUNK_BYTES) continue;
    yield Buffer.from(chunk, 'latin1');
    chunk = '';
  }
  yield Buffer.from(chunk, 'latin1');
}

function refuse(file: OpenFile, { delimiter, header }: Layout, record: CsvRecord, rejects: Rejects | undefined): void {
  const [wanted, found] = [header.fields.length, record.fields.length];
  const problem = `there are ${wanted} column(s), and this row has ${found} field(s)`;
  const hint = found > wanted ? `Put a value that contains "${delimiter}" in double quotes.` : undefined;
  if (!rejects) throw malformed(file, record.line, problem, hint);
  rejects.add({ file: file.name, ...lineOf(record), problem });
}

/** For a notice only: DuckDB skips these without a word, and parsing the file again would take much longer. */
export async function countBlankLines(file: OpenFile): Promise<number> {
  let count = 0;
  let quoted = false;
  let partial = '';
  for await (const chunk of createReadStream(file.path, { encoding: 'latin1', highWaterMark: CHUNK_BYTES })) {
    const text = partial + chunk;
    const end = Math.max(text.lastIndexOf('\n'), 0);
    for (const [mark] of text.matchAll(/"|\n(?= *\r?\n)/g)) {
      if (mark === '"') quoted = !quoted;
      else if (!quoted) count++;
    }
    partial = /^\n *\r?$/.test(text.slice(end)) ? text.slice(end) : '';
  }
  return count;
}
