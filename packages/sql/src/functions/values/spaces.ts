/** Narrower than JavaScript's idea of space: this is what PostgreSQL's input functions skip. */
export const SPACES = ' \t\n\r\v\f';

export function trimEnd(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function trimSpaces(text: string): string {
  let start = 0;
  while (start < text.length && SPACES.includes(text.charAt(start))) start++;
  return trimEnd(text.slice(start), SPACES);
}
