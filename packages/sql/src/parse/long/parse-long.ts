// A long statement is parsed without its long lists and strings, and what is left of it is limited.
import { hasCode, type Steps } from '@colonnade/protocol';
import { checkLimit, LIMITS, overLimit } from '../../limits.ts';
import type { Statement } from '../../statement/statement.ts';
import { withPlainSpaces } from '../no-break-spaces.ts';
import { parseStatement, type Readers, readStatement } from '../parse-statement.ts';
import { type Tag, tagOf } from '../tree.ts';
import { findLists, sizeOf } from './find-lists.ts';
import { LongList } from './long-list.ts';
import { type Lifted, treeWithout } from './tree-without.ts';

/** A text of up to so many characters is simply parsed. */
export const LONGEST_PLAIN_TEXT: number = 2 ** 14;
/** Up to this size, a list is better left to the planner, which can prune by it and send it to other servers. */
const LONG = { rows: 2 ** 13, values: 2 ** 15 };
const ROW_START = /^\s*(row\s*)?\(/i;
/** The text of any other, such as a view's, is stored and parsed again. */
const RUN_AT_ONCE: readonly Tag[] = [
  'SelectStmt',
  'InsertStmt',
  'UpdateStmt',
  'DeleteStmt',
  'ExplainStmt',
  'CreateTableAsStmt',
  'DeclareCursorStmt',
  'CopyStmt',
];

export function* parseLongStatement(typed: string, added: readonly Readers[] = []): Steps<Statement> {
  checkLimit('statementBytes', Buffer.byteLength(typed));
  const text = yield* withPlainSpaces(typed);
  const { lists, tokens } = yield* findLists(text, LIMITS.tokens.most);
  const lifted: Lifted[] = [];
  const ids = new Map<string, number>();
  let left = tokens;
  let fault: unknown;
  for (const stretch of lists) {
    const { start, end, widest } = stretch;
    if (start < (lifted.at(-1)?.stretch.end ?? 0) || widest > LIMITS.tokens.most) continue;
    if (stretch.kind === 'string') {
      lifted.push({ stretch });
      continue;
    }
    const source = text.slice(start, end);
    const long = ROW_START.test(source) ? LONG.rows : LONG.values;
    if (sizeOf(stretch) < long && tokens < long + LONG.rows) continue;
    if (!ids.has(source)) ids.set(source, ids.size);
    const list = new LongList(ids.get(source) as number, text, { ...stretch, kind: stretch.kind });
    try {
      if (!(yield* list.isConstant())) continue;
      lifted.push({ stretch, list });
      left -= stretch.tokens;
    } catch (error) {
      fault ??= error;
    }
  }
  if (left > LIMITS.tokens.most) throw fault ?? overLimit('tokens');
  const fits = tokens <= LIMITS.tokens.most;
  yield;
  try {
    const tree = lifted.length > 0 ? treeWithout(lifted, text) : undefined;
    yield;
    if (tree && RUN_AT_ONCE.includes(tagOf(tree))) return readStatement(tree, text, added);
  } catch (error) {
    if (!fits || !hasCode(error, '42601', '0A000')) throw error;
  }
  checkLimit('tokens', tokens);
  const statement = parseStatement(text, added);
  yield;
  return statement;
}
