import { type ColonnadeError, present } from '@colonnade/protocol';
import type { ResTarget } from 'libpg-query';
import type { TableName } from '../statement/names.ts';
import { parseTree, syntaxError } from './grammar.ts';
import { positionOfOffset, withoutPosition } from './position.ts';
import { nestingOf, type Token, tokensOf } from './tokens.ts';
import { firstTarget, wordOf } from './tree.ts';

/** Reads tokens, for what PostgreSQL's grammar lacks. Words are given in lower case. */
export class Cursor {
  readonly text: string;
  /** Where the last token taken ends. */
  offset = 0;
  readonly #source: Iterator<Token, void>;
  readonly #ahead: Token[] = [];

  constructor(text: string) {
    this.text = text;
    this.#source = tokensOf(text);
  }

  peek(distance = 0): Token | undefined {
    while (this.#ahead.length <= distance) {
      const next = this.#source.next();
      if (next.done) break;
      this.#ahead.push(next.value);
    }
    return this.#ahead[distance];
  }

  take(): Token {
    const token = this.peek();
    if (!token) throw this.error();
    this.#ahead.shift();
    this.offset = token.end;
    return token;
  }

  sees(...words: string[]): boolean {
    return words.every((word, distance) => this.peek(distance)?.text.toLowerCase() === word);
  }

  accept(...words: string[]): boolean {
    if (!this.sees(...words)) return false;
    for (const _ of words) this.take();
    return true;
  }

  expect(...words: string[]): void {
    for (const word of words) if (!this.accept(word)) throw this.error();
  }

  atEnd(): boolean {
    return !this.peek() || this.sees(';');
  }

  expectEnd(): void {
    while (this.sees(';')) this.take();
    if (this.peek()) throw this.error();
  }

  /** Passes over tokens, and whole parentheses, up to one of `words` or the end. */
  skipTo(...words: string[]): void {
    let depth = 0;
    while (!this.atEnd() && (depth > 0 || !words.some((word) => this.sees(word)))) {
      depth += nestingOf(this.take());
    }
  }

  identifier(): string {
    return present(this.#decode('word', 'SELECT 1 AS').name);
  }

  string(): string {
    return present(wordOf(present(this.#decode('string', 'SELECT').val)));
  }

  list<Item>(read: () => Item, separator = ','): Item[] {
    const items = [read()];
    while (this.accept(separator)) items.push(read());
    return items;
  }

  listInParentheses<Item>(read: () => Item): Item[] {
    this.expect('(');
    const items = this.list(read);
    this.expect(')');
    return items;
  }

  /** The parts of a dotted name. */
  names(): string[] {
    const names = [this.identifier()];
    while (names.length < 3 && this.accept('.')) names.push(this.identifier());
    return names;
  }

  tableName(): TableName {
    const position = this.position();
    const [name, schema, database] = this.names().reverse();
    return { database, schema, name: present(name), position };
  }

  position(): number {
    return positionOfOffset(this.text, this.peek()?.start ?? this.text.length);
  }

  error(): ColonnadeError {
    const token = this.peek();
    const message = token ? `syntax error at or near "${token.text}"` : 'syntax error at end of input';
    return syntaxError(this.text, message, this.position());
  }

  /** PostgreSQL's own parser undoes the quoting, and folds and shortens names. */
  #decode(kind: Token['kind'], prefix: string): ResTarget {
    if (this.peek()?.kind !== kind) throw this.error();
    const tree = withoutPosition(() => parseTree(`${prefix} ${this.take().text}`));
    return firstTarget(tree);
  }
}
