// A JSON file as rows of one column, `json`, for the kernel.

import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { ColonnadeError, quoteText, splitLines } from '@colonnade/protocol';
import type { Load } from '../context.ts';
import { lineEndOf } from '../local/lines.ts';
import type { OpenFile } from '../local/open-files.ts';
import type { Line, Source } from '../source.ts';
import { BYTE_ORDER_MARK, inUtf8, notUtf8 } from '../text/encoding.ts';

const END_BYTES = 2 ** 16;

/** Reads an object on each line, objects of several lines, or one array of objects. */
export async function readObjects(load: Load, original: OpenFile): Promise<Source> {
  const file = await withPlainLines(load, await inUtf8(load, original));
  const head = file.head(END_BYTES).toString();
  const source = (options: string): Source => ({
    file: file.name,
    relation: `read_json_objects(${quoteText(file.path)}, ${options})`,
    keep: 'true',
    rows: 0,
    columns: [],
  });
  if (/^\s*\[/.test(head)) {
    // DuckDB takes an array that ends after a comma for whole.
    if (/\]\s*$/.test(file.tail(END_BYTES).toString())) return source(`format = 'array'`);
    throw new ColonnadeError('22P04', `${file.name} starts an array, and does not end with its "]"`, {
      hint: 'The file may have been cut short.',
    });
  }
  if (isSpread(head)) return source(`format = 'unstructured'`);
  // With ignore_errors, a line that is not JSON is a NULL, which the caller refuses.
  return { ...source(`format = 'newline_delimited', ignore_errors = true`), lines: () => linesOf(file) };
}

/** The first object is left open on its line. If the next line is a whole one, the first is only a bad row. */
function isSpread(head: string): boolean {
  const [first = '', second] = head.trimStart().split(/\s*\n/, 2);
  const depthOf = (line: string): number => {
    const bare = line.replace(/"(?:[^"\\]|\\.)*"/g, '');
    return bare.split(/[[{]/).length - bare.split(/[\]}]/).length;
  };
  if (!first.startsWith('{') || second === undefined || depthOf(first) <= 0) return false;
  return !(/^\{.*\}$/s.test(second) && depthOf(second) === 0);
}

/** DuckDB knows neither a byte-order mark nor a carriage return as a line's end. No JSON string can have a bare one. */
async function withPlainLines({ files }: Load, file: OpenFile): Promise<OpenFile> {
  const start = file.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  const end = lineEndOf(file);
  if (start === 0 && end === '\n') return file;
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of createReadStream(file.path, { start, encoding: 'latin1' }))
      yield Buffer.from(chunk.replaceAll(end, '\n'), 'latin1');
  }
  return files.copy(file.name, chunks());
}

async function* linesOf(file: OpenFile): AsyncGenerator<Line> {
  let line = 0;
  for await (const raw of splitLines(createReadStream(file.path, 'latin1'))) {
    line++;
    const bytes = Buffer.from(raw, 'latin1');
    if (!isUtf8(bytes)) throw notUtf8(file, line);
    if (/[^ \t\r]/.test(raw)) yield { line, text: bytes.toString().trimEnd() };
  }
}
