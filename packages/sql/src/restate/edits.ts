import { present } from '@colonnade/protocol';
import { indexesByLocation, nestingOf, type Token, tokensOf } from '../parse/tokens.ts';

const AFTER_TARGETS = 'from where group having window order limit offset fetch for union intersect except'.split(' ');
/** After one of these, such a word is a label or a part of the expression. */
const QUOTING = ['.', 'as', 'distinct', 'within', 'collation'];

/** Changes some tokens of a text, and leaves its layout and its comments alone. Tokens go by their indexes. */
export class Edits {
  readonly #text: string;
  readonly #tokens: readonly Token[];
  readonly #indexes: ReadonlyMap<number, number>;
  readonly #replaced = new Map<number, { readonly last: number; readonly text: string }>();
  readonly #appended = new Map<number, string>();

  constructor(text: string) {
    this.#text = text;
    this.#tokens = [...tokensOf(text)];
    this.#indexes = indexesByLocation(text, this.#tokens);
  }

  /** The token at a location of the parse tree. */
  at(location: number | undefined): number {
    return present(this.#indexes.get(location ?? 0), 'a token');
  }

  word(index: number): string {
    return this.#tokens[index]?.text.toLowerCase() ?? '';
  }

  replace(first: number, last: number, text: string): void {
    this.#replaced.set(first, { last, text });
  }

  /** For a dotted name of so many parts. */
  replaceName(location: number | undefined, parts: number, text: string): void {
    const first = this.at(location);
    this.replace(first, first + 2 * (parts - 1), text);
  }

  append(index: number, text: string): void {
    this.#appended.set(index, text);
  }

  /** The last token of the item of a select list that starts here. */
  endOfTarget(first: number): number {
    let last = first;
    for (let depth = nestingOf(present(this.#tokens[first])); last + 1 < this.#tokens.length; last++) {
      const next = this.word(last + 1);
      const isClause = AFTER_TARGETS.includes(next) && !QUOTING.includes(this.word(last));
      if (depth === 0 && (isClause || next === ',' || next === ')')) break;
      depth += nestingOf(present(this.#tokens[last + 1]));
    }
    return last;
  }

  toString(): string {
    let [result, offset] = ['', 0];
    for (let index = 0; index < this.#tokens.length; index++) {
      const { start, end } = present(this.#tokens[index]);
      const replaced = this.#replaced.get(index);
      result +=
        this.#text.slice(offset, start) +
        (replaced ? this.#spaced(start, replaced.text) : this.#text.slice(start, end));
      index = replaced?.last ?? index;
      offset = present(this.#tokens[index]).end;
      const appended = this.#appended.get(index) ?? '';
      result += appended + ((replaced || appended) && /\w/.test(this.#text[offset] ?? '') ? ' ' : '');
    }
    return result;
  }

  #spaced(start: number, text: string): string {
    return /\w/.test(this.#text[start - 1] ?? '') ? ` ${text}` : text;
  }
}
