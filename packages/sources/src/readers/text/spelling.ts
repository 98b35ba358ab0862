import { quoteText } from '@colonnade/protocol';
import type { LoadOptions } from '../options.ts';

/** How many of a column's values have each form. */
export type Forms = Readonly<Partial<Record<string, number>>>;

export type ByteTest = (bytes: Uint8Array, start: number, end: number) => boolean;

export type Verdict =
  /** Gives a value in PostgreSQL's spelling. */
  | { readonly respell: (value: string) => string }
  /** Values of this form could be read in two ways. With `mayBeText`, they need not be of this kind at all. */
  | { readonly ambiguous: string; readonly problem: string; readonly hint: string; readonly mayBeText?: boolean };

/** The ways in which people write one kind of value. A whole column is read in the same way. */
export interface Spelling {
  /** Whether the values of all the files are evidence for each. */
  readonly settledOverLoad: boolean;
  /** A test that most values pass. If all do, the column needs no closer look. */
  quickTest(options: LoadOptions, delimiter: string): ByteTest | undefined;
  /** The name of each form with the condition for it. The first that holds is a value's form. */
  forms(value: string): Readonly<Record<string, string>>;
  /** Undefined if the values can stay as they are. */
  decide(forms: Forms, options: LoadOptions, delimiter: string): Verdict | undefined;
}

export function matches(value: string, pattern: string): string {
  return `regexp_full_match(${value}, ${quoteText(pattern)})`;
}

/** The expression for a value's form: NULL if it is empty, and `other` if it has none. */
export function formOf(value: string, forms: Readonly<Record<string, string>>): string {
  const cases = Object.entries(forms).map(([form, condition]) => `WHEN ${condition} THEN '${form}'`);
  return `CASE WHEN ${value} IS NULL OR ${value} = '' THEN NULL ${cases.join(' ')} ELSE 'other' END`;
}
