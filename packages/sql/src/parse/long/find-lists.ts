import type { Steps } from '@colonnade/protocol';
import { Outline, TOKENS_A_STEP } from '../outline.ts';

/** What may be the rows after VALUES, the items of IN (…) or ARRAY[…], or a long string. Only the grammar can tell. */
export interface Stretch {
  readonly kind: 'rows' | 'items' | 'string';
  readonly start: number;
  readonly end: number;
  /** The commas at which it is cut into pieces. */
  readonly cuts: readonly number[];
  readonly tokens: number;
  /** The tokens of its largest piece. */
  readonly widest: number;
}

/** A piece is parsed and bound in a few milliseconds. It ends at the first comma past either. */
const PIECE = { tokens: 4096, characters: 2 ** 16 };
/** A shorter list is not worth a stage of its own. */
const LEAST_SIZE = 256;
const QUERY_START = /^(select|with|values|table)$/i;
const CLOSER: Readonly<Record<string, string>> = { '(': ')', '[': ']' };

/** About what it costs to parse, in tokens. */
export function sizeOf({ tokens, start, end }: Stretch): number {
  return tokens + ((end - start) * PIECE.tokens) / PIECE.characters;
}

class OpenList {
  readonly #kind: Stretch['kind'];
  readonly #start: number;
  readonly #firstToken: number;
  readonly #cuts: number[] = [];
  #cutToken: number;
  #widest = 0;
  #hasComma = false;

  constructor(kind: Stretch['kind'], start: number, token: number) {
    this.#kind = kind;
    this.#start = start;
    this.#firstToken = this.#cutToken = token;
  }

  comma(at: number, token: number): void {
    this.#hasComma = true;
    if (token - this.#cutToken < PIECE.tokens && at - (this.#cuts.at(-1) ?? this.#start) < PIECE.characters) return;
    this.#cuts.push(at);
    this.#widest = Math.max(this.#widest, token - this.#cutToken);
    this.#cutToken = token;
  }

  close(end: number, token: number, found: Stretch[]): void {
    const [tokens, widest] = [token - this.#firstToken, Math.max(this.#widest, token - this.#cutToken)];
    const stretch = { kind: this.#kind, start: this.#start, end, cuts: this.#cuts, tokens, widest };
    if (this.#hasComma && sizeOf(stretch) >= LEAST_SIZE) found.push(stretch);
  }
}

/** Of a string: a pair of quotes at its end stands for one within it. */
function isClosed(text: string, start: number, end: number): boolean {
  let last = end;
  while (last > start + 1 && text[last - 1] === "'") last--;
  return (end - last) % 2 === 1;
}

/** What is open within one pair of brackets. */
interface Level {
  readonly closer?: string | undefined;
  items?: OpenList | undefined;
  rows?: OpenList | undefined;
}

/** In the order of their starts. One may lie within another. */
export function* findLists(text: string, deepest: number): Steps<{ lists: Stretch[]; tokens: number }> {
  const [outline, lists, around] = [new Outline(text), [] as Stretch[], [] as Level[]];
  let level: Level = {};
  let [last, lastEnd] = ['', 0];
  for (let first = outline.next(); ; first = outline.next()) {
    const { start, end, count } = outline;
    if (count % TOKENS_A_STEP === 0) yield;
    if (level.rows && first !== (last === ')' ? ',' : '(')) {
      if (last === ')') level.rows.close(lastEnd, count, lists);
      level.rows = undefined;
    }
    if (first === undefined) break;
    if (first === "'" && end - start > PIECE.characters && isClosed(text, start, end))
      lists.push({ kind: 'string', start, end, cuts: [], tokens: 1, widest: 1 });
    else if (first === ',') (level.rows ?? level.items)?.comma(start, count);
    else if ((first === '(' || first === '[') && around.length < deepest) {
      if (last === 'values' && first === '(') level.rows = new OpenList('rows', start, count);
      around.push(level);
      const listed = last === (first === '(' ? 'in' : 'array');
      level = { closer: CLOSER[first], items: listed ? new OpenList('items', end, count) : undefined };
    } else if (first === level.closer) {
      level.items?.close(start, count, lists);
      level = around.pop() as Level;
    }
    const word = outline.isWord && end - start <= 'values'.length ? outline.token.toLowerCase() : '';
    if (last === '(' && QUERY_START.test(word)) level.items = undefined;
    [last, lastEnd] = [outline.isWord ? word : first, end];
  }
  return { lists: lists.sort((a, b) => a.start - b.start), tokens: outline.count - 1 };
}
