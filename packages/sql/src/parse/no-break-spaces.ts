import type { Steps } from '@colonnade/protocol';
import { checkLimit } from '../limits.ts';
import { Outline, TOKENS_A_STEP } from './outline.ts';

const NO_BREAK_SPACE = '\u00a0';

/** SQL that is copied from a web page has them for spaces, and PostgreSQL's scanner would take them for letters. */
export function* withPlainSpaces(text: string): Steps<string> {
  if (!text.includes(NO_BREAK_SPACE)) return text;
  checkLimit('statementBytes', Buffer.byteLength(text));
  const outline = new Outline(text);
  let [plain, done] = ['', 0];
  while (outline.next() !== undefined) {
    if (outline.count % TOKENS_A_STEP === 0) yield;
    if (!outline.isWord || !outline.token.includes(NO_BREAK_SPACE)) continue;
    plain += text.slice(done, outline.start) + outline.token.replaceAll(NO_BREAK_SPACE, ' ');
    done = outline.end;
  }
  return plain + text.slice(done);
}
