import { atOnce, type Steps } from '@colonnade/protocol';
import { checkLimit } from '../limits.ts';
import { Outline, TOKENS_A_STEP } from './outline.ts';

export interface Script {
  /** Each runs from its first token to just before its semicolon. */
  readonly statements: { text: string; offset: number }[];
  /** What follows the last semicolon, unless that is only space and comments. */
  readonly rest: string;
}

export function splitStatements(text: string): Script {
  return atOnce(split(text));
}

/** The semicolons between BEGIN ATOMIC and its END do not end a statement. */
class AtomicBody {
  #depth = 0;
  #previous = '';

  /** Is given each token in turn. */
  holds(token: string): boolean {
    const word = token.length > 'atomic'.length ? '' : token.toLowerCase();
    const isLabel = this.#previous === '.' || this.#previous === 'as';
    if (this.#depth === 0) this.#depth = Number(word === 'atomic' && this.#previous === 'begin');
    else if (!isLabel) this.#depth += Number(word === 'case') - Number(word === 'end');
    this.#previous = isLabel ? '' : word;
    return this.#depth > 0;
  }
}

function* split(text: string, check?: (statements: number) => void): Steps<Script> {
  const statements: Script['statements'] = [];
  const outline = new Outline(text);
  let offset: number | undefined;
  let afterLast = 0;
  const body = /atomic/i.test(text) ? new AtomicBody() : undefined;
  for (let first = outline.next(); first !== undefined; first = outline.next()) {
    if (outline.count % TOKENS_A_STEP === 0) yield;
    if (body?.holds(outline.token) || first !== ';') {
      offset ??= outline.start;
      continue;
    }
    if (offset !== undefined) statements.push({ text: text.slice(offset, outline.start), offset });
    check?.(statements.length);
    offset = undefined;
    afterLast = outline.end;
  }
  return { statements, rest: offset === undefined ? '' : text.slice(afterLast) };
}

/** Every statement of a text that is complete, the last with or without its semicolon. */
export function* statementsOf(text: string): Steps<Script['statements']> {
  checkLimit('statementBytes', Buffer.byteLength(text));
  if (!text.trimEnd().slice(0, -1).includes(';')) return [{ text, offset: 0 }];
  const { statements, rest } = yield* split(text, (count) => checkLimit('script', count - 1));
  return rest === '' ? statements : [...statements, { text: rest, offset: text.length - rest.length }];
}
