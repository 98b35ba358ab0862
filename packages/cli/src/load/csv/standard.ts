import { quoteText } from '@colonnade/protocol';
import type { OpenFile } from '../../local/open-files.ts';
import { MAX_RECORD_BYTES } from './records.ts';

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
