import { tokensOf } from './tokens.ts';

export interface Script {
  /** Each runs from its first token to just before its semicolon. */
  readonly statements: { text: string; offset: number }[];
  /** What follows the last semicolon, unless that is only space and comments. */
  readonly rest: string;
}

export function splitStatements(text: string): Script {
  const statements: Script['statements'] = [];
  let offset: number | undefined;
  let afterLast = 0;
  for (const token of tokensOf(text)) {
    if (token.text !== ';') {
      offset ??= token.start;
      continue;
    }
    if (offset !== undefined) statements.push({ text: text.slice(offset, token.start), offset });
    offset = undefined;
    afterLast = token.end;
  }
  return { statements, rest: offset === undefined ? '' : text.slice(afterLast) };
}
