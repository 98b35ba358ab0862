// A text file as rows of one column, `raw`, for the kernel.

import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { ColonnadeError, splitLines } from '@colonnade/protocol';
import type { Load } from '../context.ts';
import { MAX_RECORD_BYTES } from '../csv/records.ts';
import { standardCsv } from '../csv/standard.ts';
import { lineEndOf } from '../local/lines.ts';
import type { OpenFile } from '../local/open-files.ts';
import type { Line, Source } from '../source.ts';
import { BYTE_ORDER_MARK, inUtf8, notUtf8 } from '../text/encoding.ts';

const CHUNK_BYTES = 2 ** 20;

/** Its text has a character for each byte. */
type RawLine = Line;

export async function readLineFile(
  load: Load,
  original: OpenFile,
  keepEmpty: boolean,
): Promise<Omit<Source, 'columns'>> {
  const file = await inUtf8(load, original);
  const isSkipped = ({ text }: RawLine): boolean => !keepEmpty && !/[^ \t]/.test(text);
  let [rows, skipped] = [0, 0];
  // The kernel reads lines only as CSV.
  async function* quoted(): AsyncGenerator<Uint8Array> {
    let chunk = '';
    for await (const raw of rawLines(file)) {
      if (isSkipped(raw)) skipped++;
      else if (admit(load, file, raw)) {
        rows++;
        chunk += `"${raw.text.replaceAll('"', '""')}"\n`;
      }
      if (chunk.length < CHUNK_BYTES) continue;
      yield Buffer.from(chunk, 'latin1');
      chunk = '';
    }
    yield Buffer.from(chunk, 'latin1');
  }
  async function* lines(): AsyncGenerator<Line> {
    for await (const raw of rawLines(file)) if (!isSkipped(raw) && !faultOf(file, raw)) yield decoded(raw);
  }
  const copy = await load.files.copy(file.name, quoted());
  if (skipped > 0) load.notice(`${file.name}: skipped ${skipped} empty line(s)`);
  const relation = standardCsv(copy, { columns: ['raw'] });
  return { file: file.name, relation, keep: 'true', rows, lines };
}

const decoded = ({ line, text }: RawLine): Line => ({ line, text: Buffer.from(text, 'latin1').toString() });

function faultOf(file: OpenFile, { line, text }: RawLine): ColonnadeError | undefined {
  if (text.includes('\0'))
    return new ColonnadeError('22021', `${file.name}, line ${line}: text cannot hold a NUL byte`);
  return /[\x80-\xff]/.test(text) && !isUtf8(Buffer.from(text, 'latin1')) ? notUtf8(file, line) : undefined;
}

function admit({ rejects }: Load, file: OpenFile, raw: RawLine): boolean {
  const fault = faultOf(file, raw);
  if (!fault) return true;
  if (!rejects) throw fault;
  rejects.add({ file: file.name, ...decoded(raw), problem: fault.message });
  return false;
}

/** Without their ends. */
async function* rawLines(file: OpenFile): AsyncGenerator<RawLine> {
  const end = lineEndOf(file);
  const start = file.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  let line = 0;
  async function* chunks(): AsyncGenerator<string> {
    let [unended, last] = [0, end];
    for await (const chunk of createReadStream(file.path, { encoding: 'latin1', start })) {
      unended = chunk.includes(end) ? chunk.length - chunk.lastIndexOf(end) : unended + chunk.length;
      if (unended > MAX_RECORD_BYTES)
        throw new ColonnadeError('54000', `${file.name}, line ${line + 1}: a line can have at most 16 MiB`);
      last = chunk.at(-1);
      yield chunk.replaceAll(end, '\n');
    }
    if (last !== end) yield '\n';
  }
  // What follows the last line's end is no line.
  let held: string | undefined;
  for await (const text of splitLines(chunks())) {
    if (held !== undefined) yield { line, text: held.endsWith('\r') ? held.slice(0, -1) : held };
    held = text;
    line++;
  }
}
