// The grammar of CSV: where records and fields begin and end. It works on bytes, since every load passes through it.
import { ColonnadeError } from '@colonnade/protocol';
import type { OpenFile } from '../local/open-files.ts';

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
/** The kinds of bytes that need a closer look: at the start of a field, and anywhere in one. */
const OPENS = 1;
const STOPS = 2;

export function malformed(file: OpenFile, line: number, problem: string, hint?: string): ColonnadeError {
  return new ColonnadeError('22P04', `${file.name}, line ${line}: ${problem}`, { hint });
}

const EACH_BYTE = 0x01010101;
const HIGH_BITS = 0x80808080 | 0;
/** Taking this from a word borrows in a byte that is a line break, or any below. */
const ABOVE_BREAKS = (CR + 1) * EACH_BYTE;

/** Passes over words of four bytes that have neither `one` nor `other`, nor a line break. */
function skipWords(view: DataView, from: number, last: number, one: number, other: number): number {
  const ones = Math.imul(one, EACH_BYTE);
  const others = Math.imul(other, EACH_BYTE);
  let at = from;
  for (; at <= last; at += 4) {
    const word = view.getInt32(at, true);
    const a = word ^ ones;
    const b = word ^ others;
    if ((((a - EACH_BYTE) & ~a) | ((b - EACH_BYTE) & ~b) | ((word - ABOVE_BREAKS) & ~word)) & HIGH_BITS) break;
  }
  return at;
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
  readonly #kinds = new Uint8Array(256);
  #viewed: Buffer | undefined;
  #view: DataView = new DataView(new ArrayBuffer(0));
  #breaks = 0;
  #endBytes = 1;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
    this.#delimiter = dialect.delimiter.charCodeAt(0);
    this.#quote = dialect.quote ? dialect.quote.charCodeAt(0) : -1;
    this.#escape = dialect.quote ? dialect.escape.charCodeAt(0) : -1;
    for (const byte of [SPACE, this.#quote]) if (byte >= 0) this.#kinds[byte] = OPENS;
    for (const byte of [this.#delimiter, LF, CR, DOUBLE_QUOTE]) this.#kinds[byte] = STOPS;
  }

  /** False if `bytes`, which end with a line end, have no further whole record. */
  advance(): boolean {
    const { bytes, starts, ends } = this;
    const kinds = this.#kinds;
    const delimiter = this.#delimiter;
    let at = this.next;
    if (at === bytes.length) return false;
    if (bytes !== this.#viewed) {
      this.#viewed = bytes;
      this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    const view = this.#view;
    const lastWord = bytes.length - 4;
    let width = 0;
    this.standard = !this.#dialect.spaced;
    this.broken = false;
    this.#breaks = 0;
    for (; ; at++) {
      const start = at;
      if (kinds[bytes[at] as number] === 0) {
        at = skipWords(view, at + 1, lastWord, delimiter, DOUBLE_QUOTE);
        while ((kinds[bytes[at] as number] as number) <= OPENS) at++;
      }
      if (bytes[at] === delimiter || bytes[at] === LF || bytes[at] === CR) {
        starts[width] = start;
        ends[width] = at;
      } else at = this.#unusualField(start, width);
      if (at < 0) return false;
      width++;
      if (bytes[at] !== delimiter) break;
    }
    this.width = width;
    this.start = this.next;
    this.end = at;
    this.#endBytes = bytes[at] === CR && bytes[at + 1] === LF ? 2 : 1;
    this.next = at + this.#endBytes;
    this.line = this.lastLine + 1;
    this.lastLine = this.line + this.#breaks;
    return true;
  }

  /** One as long as the record's own. */
  get lineEnd(): string {
    return this.#endBytes === 2 ? '\r\n' : '\n';
  }

  isQuoted(field: number): boolean {
    return this.bytes[this.ends[field] as number] === this.#quote;
  }

  value(field: number): string {
    const text = this.bytes.toString('utf8', this.starts[field], this.ends[field]);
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

  text(): string {
    return this.bytes.toString('utf8', this.start, this.end);
  }

  /** Reads one that starts with a space or has a quote. Gives where it ends, or -1 if not within `bytes`. */
  #unusualField(from: number, field: number): number {
    const { bytes } = this;
    const delimiter = this.#delimiter;
    let at = from;
    while (bytes[at] === SPACE && delimiter !== SPACE) at++;
    const quoted = bytes[at] === this.#quote;
    this.starts[field] = quoted ? at + 1 : this.#dialect.spaced ? at : from;
    if (quoted) {
      if (at > from || this.#quote !== DOUBLE_QUOTE) this.standard = false;
      at = this.#closingQuote(at + 1);
      if (at < 0) return at;
      this.ends[field] = at++;
      for (; bytes[at] === SPACE && delimiter !== SPACE; at++) this.standard = false;
    }
    for (; bytes[at] !== delimiter && bytes[at] !== LF && bytes[at] !== CR; at++) {
      if (quoted) this.broken = true;
      else if (bytes[at] === DOUBLE_QUOTE) this.standard = false;
    }
    if (!quoted) this.ends[field] = at;
    return at;
  }

  #closingQuote(from: number): number {
    const { bytes } = this;
    const quote = this.#quote;
    const mark = this.#escape;
    let skipFrom = from;
    for (let at = from; at < bytes.length; at++) {
      if (at >= skipFrom) {
        at = skipWords(this.#view, at, bytes.length - 4, quote, mark);
        skipFrom = at + 4;
        if (at === bytes.length) break;
      }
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
