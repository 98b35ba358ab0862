// The names that are looked for are folded here, so the facts' letters beyond ASCII are folded one by one, to match.
import { TEXT } from '@colonnade/catalog';
import { type Expression, literal, withCollate } from '@colonnade/sql';
import { apply } from './measures.ts';

/** It equals the `fold` of one of the names wherever the text is that name in any case. */
export function folded(text: Expression, names: readonly string[]): Expression {
  const letters = new Set(names.flatMap((name) => [...name].flatMap(casesOf)));
  const others = [...letters].filter((letter) => !isAscii(letter) && letter !== fold(letter)).join('');
  const lower = apply('lower', withCollate(text, 'C'));
  return others ? apply('translate', lower, literal(TEXT, others), literal(TEXT, fold(others))) : lower;
}

const isAscii = (letter: string): boolean => letter < '\x80';

/** A sigma has a third form, at the end of a word. */
function casesOf(letter: string): string[] {
  const upper = letter.toUpperCase();
  return [letter, upper.toLowerCase(), `A${upper}`.toLowerCase().slice(1)].filter(
    (other) => [...other].length === 1 && fold(other) === fold(letter),
  );
}

/** One form for all cases of a text, letter for letter. Beyond ASCII it is the capital. */
export function fold(text: string): string {
  const letters = [...text].map((letter) => {
    if (isAscii(letter)) return letter.toLowerCase();
    const upper = letter.toUpperCase();
    return [...upper].length === 1 && !isAscii(upper) ? upper : letter;
  });
  return letters.join('');
}
