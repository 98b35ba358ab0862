// A long statement is parsed without its long lists, and what is left of it is limited.
import { ColonnadeError, characterCount, hasCode, type Steps } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { checkLimit, LIMITS, overLimit } from '../../limits.ts';
import type { Statement } from '../../statement/statement.ts';
import { parseTree } from '../grammar.ts';
import { withPlainSpaces } from '../no-break-spaces.ts';
import { parseStatement, readStatement } from '../parse-statement.ts';
import { type Tag, tagOf } from '../tree.ts';
import { findLists, type Stretch, sizeOf } from './find-lists.ts';
import { LongList } from './long-list.ts';

/** A text of up to so many characters is simply parsed. */
export const LONGEST_PLAIN_TEXT: number = 2 ** 14;
/** Up to this size, a list is better left to the planner, which can prune by it and send it to other servers. */
const LONG = 2 ** 13;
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
const STAND_IN = { rows: '($0)', items: '$0' };

interface Lifted {
  readonly stretch: Stretch;
  readonly list: LongList;
}

export function* parseLongStatement(typed: string): Steps<Statement> {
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
    if (sizeOf(stretch) < LONG && tokens < 2 * LONG) continue;
    const source = text.slice(start, end);
    if (!ids.has(source)) ids.set(source, ids.size);
    const list = new LongList(ids.get(source) as number, text, stretch);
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
  try {
    const tree = lifted.length > 0 ? treeWithout(lifted, text) : undefined;
    if (tree && RUN_AT_ONCE.includes(tagOf(tree))) return readStatement(tree, text);
  } catch (error) {
    if (!fits || !hasCode(error, '42601', '0A000')) throw error;
  }
  checkLimit('tokens', tokens);
  return parseStatement(text);
}

/** The tree's locations are those of the whole text. */
function treeWithout(lifted: readonly Lifted[], text: string): Node | undefined {
  // From each of these places in the short text on, so many bytes and characters have been left out before it.
  const gaps: { byte: number; bytes: number; position: number; characters: number; list: LongList }[] = [];
  let [short, done, byte, bytes, position, characters] = ['', 0, 0, 0, 0, 0];
  for (const { stretch, list } of lifted) {
    const [kept, source] = [text.slice(done, stretch.start), text.slice(stretch.start, stretch.end)];
    const standIn = STAND_IN[stretch.kind];
    short += kept + standIn;
    done = stretch.end;
    byte += Buffer.byteLength(kept) + standIn.length;
    bytes += Buffer.byteLength(source) - standIn.length;
    position += characterCount(kept) + standIn.length;
    characters += characterCount(source) - standIn.length;
    gaps.push({ byte, bytes, position, characters, list });
  }
  const standIns = new Map(gaps.map((gap, at) => [gap.byte - (lifted[at]?.stretch.kind === 'rows' ? 3 : 2), gap.list]));
  const restore = (node: Record<string, unknown>): void => {
    const location = (node.ParamRef as { location?: number } | undefined)?.location ?? -1;
    const list = standIns.get(location);
    if (list) {
      delete node.ParamRef;
      node.LongList = list;
      return;
    }
    for (const [key, child] of Object.entries(node)) {
      if (typeof child === 'object' && child !== null) restore(child as Record<string, unknown>);
      else if (typeof child === 'number' && /location$|list_(start|end)$/.test(key))
        node[key] = child + (gaps.findLast((gap) => gap.byte <= child)?.bytes ?? 0);
    }
  };
  try {
    const tree = parseTree(short + text.slice(done));
    if (tree) restore(tree);
    return tree;
  } catch (error) {
    if (!(error instanceof ColonnadeError) || error.position === undefined) throw error;
    const { code, message, position: at } = error;
    throw new ColonnadeError(code, message, {
      position: at + (gaps.findLast((gap) => gap.position < at)?.characters ?? 0),
    });
  }
}
