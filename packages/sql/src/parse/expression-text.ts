import { present } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { nestingOf, type Token, tokensOf } from './tokens.ts';

/** Finds the text of a DEFAULT or a CHECK, which is what the catalog keeps. A parse tree says only where it starts. */
export class ExpressionTexts {
  readonly text: string;
  readonly #tokens: Token[] = [];
  /** The index of the token at each location. */
  readonly #indexes = new Map<number, number>();

  constructor(text: string) {
    this.text = text;
    let location = 0;
    for (const token of tokensOf(text)) {
      location += Buffer.byteLength(text.slice(this.#tokens.at(-1)?.start ?? 0, token.start));
      this.#indexes.set(location, this.#tokens.push(token) - 1);
    }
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
}

function firstLocation(tree: object): number {
  return Object.entries(tree).reduce((first, [key, value]) => {
    if (typeof value === 'object') return Math.min(first, firstLocation(value));
    return key === 'location' && value >= 0 ? Math.min(first, value) : first;
  }, Number.POSITIVE_INFINITY);
}
