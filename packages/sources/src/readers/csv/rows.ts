// Which records of a file are its rows.

import type { Load } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';
import type { Line } from '../source.ts';
import type { Layout } from './layout.ts';
import { readRecords } from './read-records.ts';
import type { Cursor } from './records.ts';
import { isBlank } from './sample.ts';
import { standardWriter } from './standard.ts';

const SPACE = 0x20;

type Kind = 'row' | 'above' | 'blank line' | 'empty row' | 'footer' | 'broken' | 'misfit' | 'header again';

export class Rows {
  readonly file: OpenFile;
  readonly layout: Layout;
  readonly #width: number;
  readonly #keepsEmpty: boolean;
  /** The bytes of a header that is not to be loaded as a row. */
  readonly #header: Buffer | undefined;
  #footerLine = Number.POSITIVE_INFINITY;

  private constructor({ options }: Load, file: OpenFile, layout: Layout) {
    this.file = file;
    this.layout = layout;
    this.#width = layout.header.fields.length;
    // In a file of one column, an empty line is how NULL is written.
    this.#keepsEmpty = this.#width === 1 || Boolean(options.keepEmptyRows);
    const isFound = options.header && options.headerLine === undefined;
    this.#header = isFound && this.#width > 1 ? Buffer.from(layout.header.text) : undefined;
  }

  static async of(load: Load, file: OpenFile, layout: Layout): Promise<Rows> {
    const rows = new Rows(load, file, layout);
    const { footer } = load.options;
    if (!footer) return rows;
    const last: number[] = [];
    for await (const cursor of rows.records()) {
      while (cursor.advance()) if (!isBlankFrom(cursor, 0) && last.push(cursor.line) > footer) last.shift();
    }
    rows.#footerLine = last[0] ?? 0;
    return rows;
  }

  records(): AsyncGenerator<Cursor> {
    return readRecords(this.file, this.layout);
  }

  kindOf(cursor: Cursor): Kind {
    const { line, width, bytes, start, end } = cursor;
    if (line <= this.layout.header.line) return 'above';
    if (line >= this.#footerLine) return 'footer';
    if (cursor.broken) return 'broken';
    if (width < this.#width || !isBlankFrom(cursor, this.#width))
      return isBlankFrom(cursor, 0) ? 'blank line' : 'misfit';
    if (!this.#keepsEmpty && isBlankFrom(cursor, 0) && isAllNull(cursor)) return 'empty row';
    const header = this.#header;
    const isHeader = header?.length === end - start && header[0] === bytes[start];
    return isHeader && header.compare(bytes, start, end) === 0 ? 'header again' : 'row';
  }

  async *lines(): AsyncGenerator<Line> {
    for await (const cursor of this.records()) {
      while (cursor.advance()) if (this.kindOf(cursor) === 'row') yield { line: cursor.line, text: cursor.text() };
    }
  }

  /** The rows alone, as RFC 4180 has them. */
  async *standardized(): AsyncGenerator<Uint8Array> {
    const write = standardWriter(this.layout, this.#width);
    // The kernel would drop a byte-order mark from the first value, so the copy has a line to skip.
    yield Buffer.from(`${this.layout.header.fields.map(() => 'c').join(this.layout.delimiter)}\n`);
    for await (const cursor of this.records()) {
      // At worst a field of one byte, a quote, becomes four.
      const output = Buffer.allocUnsafe(4 * cursor.bytes.length);
      let end = 0;
      while (cursor.advance()) if (this.kindOf(cursor) === 'row') end = write(cursor, output, end);
      yield output.subarray(0, end);
    }
  }
}

function isBlankFrom(cursor: Cursor, first: number): boolean {
  const { bytes, starts, ends, width } = cursor;
  for (let at = first; at < width; at++) {
    const start = starts[at] as number;
    if (start !== ends[at] && ((bytes[start] as number) > SPACE || !isBlank(cursor.value(at)))) return false;
  }
  return true;
}

function isAllNull(cursor: Cursor): boolean {
  return cursor.values().every((value, at) => value === '' && !cursor.isQuoted(at));
}
