import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import type { OpenFile } from '../local/open-files.ts';
import { BYTE_ORDER_MARK, notUtf8 } from '../text/encoding.ts';
import { Cursor, type Dialect, MAX_RECORD_BYTES, malformed } from './records.ts';

const CHUNK_BYTES = 2 ** 20;

/** Gives the cursor once for each stretch of the file. The caller advances it to the end of that. */
export async function* readRecords(file: OpenFile, dialect: Dialect): AsyncGenerator<Cursor> {
  const cursor = new Cursor(dialect);
  const start = file.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  let rest: Buffer = Buffer.alloc(0);
  function* over(bytes: Buffer, end: number): Generator<Cursor> {
    cursor.bytes = bytes.subarray(0, end);
    cursor.next = 0;
    if (!isUtf8(cursor.bytes)) throw notUtf8(file, cursor.lastLine + firstBadLine(cursor.bytes));
    yield cursor;
    rest = bytes.subarray(cursor.next);
  }
  for await (const chunk of createReadStream(file.path, { start, highWaterMark: CHUNK_BYTES })) {
    const bytes = Buffer.concat([rest, chunk]);
    // A carriage return at the very end may be half of a line end.
    const lastFeed = bytes.lastIndexOf('\n');
    yield* over(bytes, lastFeed + 2 + bytes.subarray(lastFeed + 1, -1).lastIndexOf('\r'));
    if (rest.length > MAX_RECORD_BYTES) throw unclosed('the row is longer than 16 MB, or a quote is never closed');
  }
  const ending = /[\r\n]/.test(rest.toString('latin1', rest.length - 1)) ? '' : cursor.lineEnd;
  if (rest.length > 0) yield* over(Buffer.concat([rest, Buffer.from(ending)]), rest.length + ending.length);
  if (rest.length > 0) throw unclosed('a quote is opened and never closed');

  function unclosed(problem: string): Error {
    return malformed(file, cursor.lastLine + 1, problem, quotingHint(rest.toString('latin1', 0, CHUNK_BYTES)));
  }
}

export function quotingHint(record: string): string {
  return record.includes('\\"')
    ? `If \\" stands for a quote, give --escape '\\'.`
    : 'Write a quote within a quoted value as "". If the file does not quote its values, give --quote none.';
}

function firstBadLine(bytes: Buffer): number {
  const lines = bytes.toString('latin1').split(/\r\n?|\n/);
  return lines.findIndex((line) => !isUtf8(Buffer.from(line, 'latin1'))) + 1;
}
