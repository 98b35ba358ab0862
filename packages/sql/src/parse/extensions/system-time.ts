// FOR SYSTEM_TIME AS OF. The grammar reads the statement without the clause, and the clause's expression by itself.
import { ColonnadeError, hasCode, present } from '@colonnade/protocol';
import type { Node, RangeVar } from 'libpg-query';
import { positionOfOffset } from '../position.ts';
import { nestingOf, type Token, tokensOf } from '../tokens.ts';
import type { Span } from './blank.ts';

export type NameAsOf = RangeVar & { asOf?: Node };

export interface MomentClause extends Span {
  readonly moment: Node;
  /** Where the name before it starts, in bytes. */
  readonly table: number;
}

type Parse = (text: string) => Node | undefined;

const WORDS = ['for', 'system_time', 'as', 'of'];
const MOST_CLAUSES = 100;
/** An alias without AS, its columns, or such as WITH NO DATA may come before a token that ends the expression. */
const MOST_TRAILING = 4;
const ENDINGS = new Set(
  `, ; as where join inner cross natural full left right on using group having window order limit offset fetch for union
  intersect except returning tablesample`.split(/\s+/),
);
/** The fields of a tree in which a table is only read. */
const READ_IN = ['fromClause', 'usingClause', 'larg', 'rarg', 'sourceRelation', 'relation'];

export const mayReadPast = (text: string): boolean => /system_time/i.test(text);

const bytesBefore = (text: string, offset: number): number => Buffer.byteLength(text.slice(0, offset));

export function momentClauses(text: string, parse: Parse): MomentClause[] {
  const tokens = [...tokensOf(text)];
  const clauses: MomentClause[] = [];
  for (let at = 1; at < tokens.length; at++) {
    if (!WORDS.every((word, distance) => tokens[at + distance]?.text.toLowerCase() === word)) continue;
    if (clauses.length === MOST_CLAUSES)
      throw new ColonnadeError('54000', `a statement may have at most ${MOST_CLAUSES} clauses FOR SYSTEM_TIME AS OF`);
    let name = at - 1;
    while (name > 1 && tokens[name - 1]?.text === '.') name -= 2;
    const { moment, end } = expressionAfter(text, tokens, at + WORDS.length - 1, parse);
    clauses.push({
      start: present(tokens[at]).start,
      end,
      moment,
      table: bytesBefore(text, present(tokens[name]).start),
    });
  }
  return clauses;
}

/** The longest that there is. Its locations are those in the whole text. */
function expressionAfter(
  text: string,
  tokens: readonly Token[],
  last: number,
  parse: Parse,
): { moment: Node; end: number } {
  const start = present(tokens[last]).end;
  const ends: number[] = [];
  for (let depth = 0, at = last + 1; at < tokens.length; at++) {
    const token = present(tokens[at]);
    if (depth === 0 && (ENDINGS.has(token.text.toLowerCase()) || nestingOf(token) < 0)) break;
    depth += nestingOf(token);
    if (depth === 0) ends.push(token.end);
  }
  for (const end of ends.slice(-1 - MOST_TRAILING).reverse()) {
    try {
      const tree = parse(`${'SELECT ('.padEnd(bytesBefore(text, start))}${text.slice(start, end)})`);
      const target = tree && 'SelectStmt' in tree ? tree.SelectStmt.targetList?.[0] : undefined;
      if (target && 'ResTarget' in target && target.ResTarget.val) return { moment: target.ResTarget.val, end };
    } catch (error) {
      if (!hasCode(error, '42601')) throw error;
    }
  }
  throw new ColonnadeError('42601', 'syntax error: FOR SYSTEM_TIME AS OF needs a moment', {
    position: positionOfOffset(text, start),
  });
}

/** The tree of a statement that has these clauses. Each table that one follows has it as `asOf`. */
export function parseWithMoments(text: string, clauses: readonly MomentClause[], parse: Parse): Node | undefined {
  const hidden = clauses.reduceRight(
    (rest, { start, end }) =>
      rest.slice(0, start) + ' '.repeat(Buffer.byteLength(rest.slice(start, end))) + rest.slice(end),
    text,
  );
  const tree = parse(hidden);
  const tables = new Map<number | undefined, NameAsOf>();
  const visit = (node: unknown, field: string): void => {
    if (typeof node !== 'object' || node === null) return;
    if ('RangeVar' in node && READ_IN.includes(field))
      tables.set((node.RangeVar as RangeVar).location, node.RangeVar as RangeVar);
    for (const [key, child] of Object.entries(node)) visit(child, Array.isArray(node) ? field : key);
  };
  visit(tree, '');
  for (const { table, moment, start } of clauses) {
    const read = tables.get(table);
    if (read) read.asOf = moment;
    else
      throw new ColonnadeError(
        '42601',
        'FOR SYSTEM_TIME AS OF must follow the name of a table in FROM, before its alias',
        {
          position: positionOfOffset(text, start),
        },
      );
  }
  return tree;
}
