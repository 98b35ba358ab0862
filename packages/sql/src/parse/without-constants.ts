import { keywords } from './keywords.ts';
import { tokensOf } from './tokens.ts';

/** A statement that is fit for a log: each string and number is `?`, and comments are gone. */
export function withoutConstants(text: string, mark = (): string => '?'): string {
  let result = '';
  let last = 0;
  for (const { kind, text: spelling, start, end } of tokensOf(text)) {
    // After what the scanner refuses, it may take the inside of a string for words.
    if (kind === 'broken') return `${result} …`;
    const constant = kind === 'string' || /^(\.?\d|(u&|[bxen])?')/i.test(spelling);
    result += (start > last && result !== '' ? ' ' : '') + (constant ? mark() : spelling);
    last = end;
  }
  return result;
}

/** They tell what kind of statement it is, and nothing else. */
export function leadingKeywords(text: string, most: number): string[] {
  const found: string[] = [];
  for (const { text: spelling } of tokensOf(text))
    if (!keywords().has(spelling.toLowerCase()) || found.push(spelling) === most) break;
  return found;
}
