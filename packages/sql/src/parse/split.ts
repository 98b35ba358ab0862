import { checkLimit } from '../limits.ts';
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

/** Every statement of a text that is complete, the last with or without its semicolon. */
export function statementsOf(text: string): Script['statements'] {
  checkLimit('statementBytes', Buffer.byteLength(text));
  if (!text.trimEnd().slice(0, -1).includes(';')) return [{ text, offset: 0 }];
  const { statements, rest } = splitStatements(text);
  checkLimit('script', statements.length - 1);
  return rest === '' ? statements : [...statements, { text: rest, offset: text.length - rest.length }];
}
