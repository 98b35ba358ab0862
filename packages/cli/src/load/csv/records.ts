// DuckDB reads the rows, but it cannot say which line one is on. This slower reading can.
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { ColonnadeError } from '@colonnade/protocol';
import { CsvError, type Options, parse } from 'csv-parse';
import type { OpenFile } from '../../local/open-files.ts';
import { BYTE_ORDER_MARK, notUtf8 } from '../text/encoding.ts';

export interface CsvRecord {
  /** Where it starts, counting from 1. */
  readonly line: number;
  readonly fields: readonly string[];
  /** Its bytes, as Latin-1, without the line end. */
  readonly raw: string;
}

export interface Dialect {
  readonly delimiter: string;
  /** The delimiters have a space after them, which is no part of the values. */
  readonly spaced: boolean;
}

export const MAX_RECORD_BYTES = 16 * 2 ** 20;

export const isBlank = (field: string): boolean => field.trim() === '';

export function malformed(file: OpenFile, line: number, problem: string, hint?: string): ColonnadeError {
  return new ColonnadeError('22P04', `${file.name}, line ${line}: ${problem}`, { hint });
}

export async function* readRecords(file: OpenFile, { delimiter, spaced }: Dialect): AsyncGenerator<CsvRecord> {
  let line = 1;
  const options: Options = {
    delimiter,
    ltrim: spaced,
    // Every byte is a character in Latin-1, so that bad UTF-8 is seen and not replaced.
    encoding: 'latin1',
    raw: true,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: MAX_RECORD_BYTES,
  };
  const parser = parse(options);
  const start = file.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  const bytes = createReadStream(file.path, { start }).on('error', (error) => parser.destroy(error));
  try {
    for await (const { record, raw } of bytes.pipe(parser)) {
      yield { line, fields: decodeFields(file, line, record, raw), raw: raw.replace(/[\r\n]$/, '') };
      line += raw.match(/\r\n?|\n/g)?.length ?? 0;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const problem =
      error.code === 'CSV_MAX_RECORD_SIZE'
        ? 'the row is longer than 16 MB, or a quote is never closed'
        : 'a quote is opened and never closed';
    throw malformed(file, line, problem, 'Write a quote within a quoted value as "".');
  } finally {
    bytes.destroy();
  }
}

function decodeFields(file: OpenFile, line: number, fields: string[], raw: string): string[] {
  if (!/[\x80-\xff]/.test(raw)) return fields;
  if (isUtf8(Buffer.from(raw, 'latin1'))) return fields.map((field) => Buffer.from(field, 'latin1').toString());
  throw notUtf8(file, line);
}
