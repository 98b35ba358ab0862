import { present } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { indexesByLocation, nestingOf, type Token, tokensOf } from './tokens.ts';

/** Finds the text of a DEFAULT or a CHECK, which is what the catalog keeps. A parse tree says only where it starts. */
export class ExpressionTexts {
  readonly text: string;
  readonly #tokens: readonly Token[];
  /** The index of the token at each location. */
  readonly #indexes: ReadonlyMap<number, number>;

  constructor(text: string) {
    this.text = text;
    this.#tokens = [...tokensOf(text)];
    this.#indexes = indexesByLocation(text, this.#tokens);
  }

  /** It ends with its list item, or at the first of the `following` locations that lies after it. */
  of(expression: Node, following: readonly (number | undefined)[] = []): string {
    const tokens = this.#tokens;
    const stops = following.map((location) => this.#indexes.get(location ?? -1));
    let first = present(this.#indexes.get(firstLocation(expression)));
    while (tokens[first - 1]?.text === '(' && tokens[first - 2]?.text.toLowerCase() !== 'check') first--;
    let last = first;
    for (let depth = nestingOf(present(tokens[first])); ; last++) {
      const next = tokens[last + 1];
      if (!next || stops.includes(last + 1) || (depth === 0 && [',', ')', ';'].includes(next.text))) break;
      depth += nestingOf(next);
    }
    return this.text.slice(present(tokens[first]).start, present(tokens[last]).end);
  }

  /** What is within the first parentheses after a location. */
  enclosed(location: number | undefined): string {
    return this.#textOf(enclosedIn(this.#from(location)));
  }

  /** What is within each pair of parentheses that no other encloses. */
  groups(): string[] {
    let depth = 0;
    return this.#tokens.flatMap((token, at) => {
      depth += nestingOf(token);
      return token.text === '(' && depth === 1 ? this.#textOf(enclosedIn(this.#tokens.slice(at))) : [];
    });
  }

  /** The items of the first list in parentheses after a location, each without what follows its expression. */
  keys(location: number | undefined): string[] {
    return itemsIn(enclosedIn(this.#from(location))).map((item) => this.#keyText(item));
  }

  /** The same for a list between two words. */
  keysBetween(first: string, last: string): string[] {
    const words = this.#tokens.map(({ text }) => text.toLowerCase());
    const list = this.#tokens.slice(words.indexOf(first) + 1, words.lastIndexOf(last));
    return itemsIn(list).map((item) => this.#keyText(item));
  }

  #keyText(item: readonly Token[]): string {
    const open = item.findIndex(({ text }) => text === '(');
    if (open < 0) return this.#textOf(item.slice(0, 1));
    const inner = enclosedIn(item);
    return this.#textOf(open === 0 ? inner : item.slice(0, open + inner.length + 2));
  }

  #from(location = 0): Token[] {
    return this.#tokens.slice(present(this.#indexes.get(location)));
  }

  #textOf(tokens: readonly Token[]): string {
    return this.text.slice(present(tokens[0]).start, present(tokens.at(-1)).end);
  }
}

function enclosedIn(tokens: readonly Token[]): Token[] {
  const first = tokens.findIndex(({ text }) => text === '(') + 1;
  let depth = 0;
  const end = tokens.findIndex((token, at) => {
    depth += nestingOf(token);
    return at >= first && depth === 0;
  });
  return tokens.slice(first, end);
}

function itemsIn(list: readonly Token[]): Token[][] {
  const items: Token[][] = [[]];
  let depth = 0;
  for (const token of list) {
    depth += nestingOf(token);
    if (depth === 0 && token.text === ',') items.push([]);
    else items.at(-1)?.push(token);
  }
  return items;
}

function firstLocation(tree: object): number {
  return Object.entries(tree).reduce((first, [key, value]) => {
    if (typeof value === 'object') return Math.min(first, firstLocation(value));
    return key === 'location' && value >= 0 ? Math.min(first, value) : first;
  }, Number.POSITIVE_INFINITY);
}
