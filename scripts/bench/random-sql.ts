// Seeded random values, as DuckDB's SQL. Each is a function of its key and its salt, so no row depends on another.
import { quoteText } from '@colonnade/protocol';

export interface GeneratedTable {
  readonly name: string;
  readonly query: string;
  /** A column, or `all`. */
  readonly shard?: string;
}

/** From 0 up to 1. */
export const fraction = (key: string, salt: number): string =>
  `(hash(CAST(${key} AS BIGINT) * 1009 + ${salt}) % 1000000007 / 1000000007)`;

/** From 1 to `count`, all alike. */
export const uniform = (key: string, salt: number, count: number | string): string =>
  `CAST(1 + floor(${fraction(key, salt)} * ${count}) AS INTEGER)`;

/** From 1 to `count`. The value r comes about 1/r as often as the first: Zipf's law. */
export const skewed = (key: string, salt: number, count: number): string =>
  `CAST(floor(pow(${count + 1}, ${fraction(key, salt)})) AS INTEGER)`;

/** The earlier in the list, the more often. */
export const oneOf = (key: string, salt: number, values: readonly string[]): string =>
  `[${values.map(quoteText)}][${skewed(key, salt, values.length)}]`;

const SYLLABLES = 'ka ro mi ten sul va dor pe lin shu bra no gel ti wex fa cor ud ya zen'.split(' ');

/** The made-up word of a number, of which there are 8,000. */
export function word(number: string): string {
  const syllable = (step: number): string => `[${SYLLABLES.map(quoteText)}][1 + (${number}) // ${step} % 20]`;
  return `(${[1, 20, 400].map(syllable).join(' || ')})`;
}

/** Of `length` words, the common ones more often. */
export const phrase = (key: string, salt: number, length: number): string =>
  `array_to_string([${word('w')} FOR w IN [${Array.from({ length }, (_, at) => skewed(key, salt + at, 7999))}]], ' ')`;
