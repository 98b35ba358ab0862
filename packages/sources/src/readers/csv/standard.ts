// CSV as RFC 4180 has it, which is the only form that the kernel is given.
import { quoteText } from '@colonnade/protocol';
import type { OpenFile } from '../local/open-files.ts';
import { type Cursor, type Dialect, MAX_RECORD_BYTES } from './records.ts';

const QUOTE = 0x22;
const LF = 0x0a;

interface Form {
  readonly columns: readonly string[];
  readonly delimiter?: string;
  readonly lineEnd?: string | undefined;
  readonly header?: boolean;
  readonly null?: string | undefined;
}

/** The kernel's relation for a file that is known to be as RFC 4180 has it. It forgives nothing. */
export function standardCsv({ path }: OpenFile, form: Form): string {
  const { columns, delimiter = ',', lineEnd = '\n', header = false } = form;
  // A record grows when its quotes are doubled.
  const longest = 2 * MAX_RECORD_BYTES + 2 ** 20;
  // DuckDB reads no row if it is told of CRLF, but finds it at the end of the first line.
  const newLine = lineEnd === '\n' ? String.raw`, new_line = '\n'` : '';
  return `read_csv(${quoteText(path)}, auto_detect = false, strict_mode = true, header = ${header},
    delim = ${quoteText(delimiter)}, quote = '"', escape = '"'${newLine},
    allow_quoted_nulls = false, nullstr = [${[...new Set(['', form.null ?? ''])].map(quoteText)}],
    max_line_size = ${longest}, buffer_size = ${longest},
    columns = {${columns.map((name) => `${name}: 'VARCHAR'`)}})`;
}

/** Writes the first `width` fields of a record from `start` on, and gives where they end. */
export function standardWriter(
  dialect: Dialect,
  width: number,
): (cursor: Cursor, output: Buffer, start: number) => number {
  const [delimiter, quote, mark] = [dialect.delimiter, dialect.quote, dialect.escape].map((text) => text.charCodeAt(0));
  return (cursor, output, start) => {
    const { bytes, starts, ends } = cursor;
    let end = start;
    for (let field = 0; field < width; field++) {
      const from = starts[field] as number;
      const to = ends[field] as number;
      const wasQuoted = cursor.isQuoted(field);
      let quoted = wasQuoted;
      for (let at = from; at < to && !quoted && !cursor.standard; at++) quoted = bytes[at] === QUOTE;
      if (quoted) output[end++] = QUOTE;
      for (let at = from; at < to; at++) {
        if (wasQuoted && bytes[at] === mark && (bytes[at + 1] === quote || bytes[at + 1] === mark)) at++;
        if (bytes[at] === QUOTE) output[end++] = QUOTE;
        output[end++] = bytes[at] as number;
      }
      if (quoted) output[end++] = QUOTE;
      output[end++] = delimiter as number;
    }
    output[end - 1] = LF;
    return end;
  };
}
