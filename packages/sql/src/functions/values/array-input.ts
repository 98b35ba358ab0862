import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { SPACES, trimSpaces } from './spaces.ts';

const LONGEST_SPLIT = 2 ** 16;

/** A long array stays one text, which the kernel reads, and does not become a constant for each element. */
export function isLongArray(text: string): boolean {
  return text.length > LONGEST_SPLIT;
}

/** The texts of the elements of an array literal. */
export function splitArray(text: string): (string | null)[] {
  const malformed = (): ColonnadeError => new ColonnadeError('22P02', `malformed array literal: "${text}"`);
  const whole = trimSpaces(text);
  if (whole.startsWith('[') && whole.includes('={')) throw unsupported('an array with explicit bounds');
  if (!whole.startsWith('{') || !whole.endsWith('}')) throw malformed();
  const body = trimSpaces(whole.slice(1, -1));
  if (body.startsWith('{')) throw unsupported('an array of more than one dimension');
  let at = 0;

  const skipSpaces = (): void => {
    while (at < body.length && SPACES.includes(body.charAt(at))) at++;
  };
  const readElement = (): string | null => {
    const quoted = body[at] === '"';
    if (quoted) at++;
    let element = '';
    let kept = 0;
    let escaped = false;
    while (quoted ? body[at] !== '"' : at < body.length && body[at] !== ',') {
      const backslash = body[at] === '\\';
      if (backslash) at++;
      const character = body[at++];
      if (character === undefined || (!quoted && !backslash && '{}"'.includes(character))) throw malformed();
      element += character;
      escaped ||= backslash;
      if (quoted || backslash || !SPACES.includes(character)) kept = element.length;
    }
    if (quoted) at++;
    else if (kept === 0) throw malformed();
    element = element.slice(0, kept);
    return !quoted && !escaped && element.toLowerCase() === 'null' ? null : element;
  };

  const elements: (string | null)[] = [];
  while (at < body.length) {
    if (elements.length > 0 && body[at++] !== ',') throw malformed();
    skipSpaces();
    elements.push(readElement());
    skipSpaces();
  }
  return elements;
}
