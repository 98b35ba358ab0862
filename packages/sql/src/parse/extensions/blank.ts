export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Hides a part of a statement from PostgreSQL's grammar, and leaves the rest at the same positions. */
export function blank(text: string, { start, end }: Span): string {
  return text.slice(0, start) + ' '.repeat([...text.slice(start, end)].length) + text.slice(end);
}
