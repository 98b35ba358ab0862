// The grammar of CSV: where records and fields begin and end. It works on bytes, since every load passes through it.
import { ColonnadeError } from '@colonnade/protocol';
import type { OpenFile } from '../../local/open-files.ts';

export interface Dialect {
  readonly delimiter: string;
  /** Empty if values are never quoted. */
  readonly quote: string;
  /** What goes before a quote within a quoted value. */
  readonly escape: string;
  /** The delimiters have a space after them, which is no part of the values. */
  readonly spaced: boolean;
}

export const MAX_RECORD_BYTES = 16 * 2 ** 20;

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const DOUBLE_QUOTE = 0x22;

export function malformed(file: OpenFile, line: number, problem: string, hint?: string): ColonnadeError {
  return new ColonnadeError('22P04', `${file.name}, line ${line}: ${problem}`, { hint });
}

/** Stands on one record after another. */
export class Cursor {
  bytes: Buffer = Buffer.alloc(0);
  /** The record lies between these, and its line end goes on to `next`. */
  start = 0;
  end = 0;
  next = 0;
  /** Where it starts and ends, counting from 1. */
  line = 0;
  lastLine = 0;
  /** Its number of fields, and the bounds of each, without quotes. */
  width = 0;
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** It is written as RFC 4180 says, but for its delimiter. */
  standard = true;
  /** A quoted value goes on after its closing quote. */
  broken = false;
  readonly #dialect: Dialect;
  readonly #delimiter: number;
  readonly #quote: number;
  readonly #escape: number;
  readonly #stops = new Uint8Array(256);
  #breaks = 0;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
    this.#delimiter = dialect.delimiter.charCodeAt(0);
    this.#quote = dialect.quote ? dialect.quote.charCodeAt(0) : -1;
    this.#escape = dialect.quote ? dialect.escape.charCodeAt(0) : -1;
    for (const stop of [this.#delimiter, LF, CR, DOUBLE_QUOTE]) this.#stops[stop] = 1;
  }

  /** False if `bytes`, which end with a line end, have no further whole record. */
  advance(): boolean {
    const { bytes, starts, ends } = this;
    const stops = this.#stops;
    const delimiter = this.#delimiter;
    let at = this.next;
    if (at === bytes.length) return false;
    let width = 0;
    this.standard = !this.#dialect.spaced;
    this.broken = false;
    this.#breaks = 0;
    for (; ; at++) {
      let start = at;
      let end = -1;
      if (delimiter !== SPACE) while (bytes[at] === SPACE) at++;
      if (bytes[at] === this.#quote) {
        end = this.#closingQuote(at + 1);
        if (end < 0) return false;
        if (at > start || this.#quote !== DOUBLE_QUOTE) this.standard = false;
        start = at + 1;
        at = end + 1;
        for (; bytes[at] === SPACE && delimiter !== SPACE; at++) this.standard = false;
        if (bytes[at] !== delimiter && bytes[at] !== LF && bytes[at] !== CR) this.broken = true;
      } else if (this.#dialect.spaced) start = at;
      for (; ; at++) {
        while (stops[bytes[at] as number] === 0) at++;
        if (bytes[at] !== DOUBLE_QUOTE) break;
        this.standard = false;
      }
      starts[width] = start;
      ends[width++] = end < 0 ? at : end;
      if (bytes[at] !== delimiter) break;
    }
    this.width = width;
    this.start = this.next;
    this.end = at;
    this.next = at + (bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1);
    this.line = this.lastLine + 1;
    this.lastLine = this.line + this.#breaks;
    return true;
  }

  isQuoted(field: number): boolean {
    return this.bytes[this.ends[field] as number] === this.#quote;
  }

  value(field: number, encoding: BufferEncoding = 'utf8'): string {
    const text = this.bytes.toString(encoding, this.starts[field], this.ends[field]);
    const { quote, escape: mark } = this.#dialect;
    if (!this.isQuoted(field) || !text.includes(mark)) return text;
    return text
      .split(mark + mark)
      .map((part) => part.replaceAll(mark + quote, () => quote))
      .join(mark);
  }

  values(): string[] {
    return Array.from({ length: this.width }, (_, field) => this.value(field));
  }

  text(encoding: BufferEncoding = 'utf8'): string {
    return this.bytes.toString(encoding, this.start, this.end);
  }

  #closingQuote(from: number): number {
    const { bytes } = this;
    const quote = this.#quote;
    const mark = this.#escape;
    for (let at = from; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === mark && (bytes[at + 1] === quote || bytes[at + 1] === mark)) {
        if (mark !== DOUBLE_QUOTE) this.standard = false;
        at++;
      } else if (byte === quote) return at;
      else if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) this.#breaks++;
    }
    return -1;
  }
}
