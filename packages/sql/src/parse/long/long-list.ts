import { ColonnadeError, positionedAfter, type Steps } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { parseTree } from '../grammar.ts';
import { bodyIf, bodyOf, itemsOf } from '../tree.ts';
import type { Stretch } from './find-lists.ts';

/** Some of a list's rows, and the text that their locations refer to. An item that is no row is a row of one. */
export interface Piece {
  readonly rows: readonly Node[][];
  readonly text: string;
}

type Listed = Stretch & { readonly kind: 'rows' | 'items' };

const AROUND = { rows: ['VALUES ', ''], items: ['SELECT ARRAY[', ']'] } as const;
/** A list's values are computed once, apart from the statement. The items of IN must not even be volatile. */
const NOT_CONSTANT = {
  rows: ['ColumnRef', 'SubLink'],
  items: ['ColumnRef', 'SubLink', 'FuncCall', 'A_ArrayExpr'],
};

/** A list of constants that stays text, and is parsed a piece at a time, so that no tree ever holds it all. */
export class LongList {
  /** Equal for lists of one statement that have the same text. */
  readonly id: number;
  readonly #text: string;
  readonly #stretch: Listed;

  constructor(id: number, text: string, stretch: Listed) {
    this.id = id;
    this.#text = text;
    this.#stretch = stretch;
  }

  /** Parses each piece in turn, and gives what `use` makes of it. Errors get their position in the whole statement. */
  *map<T>(use: (piece: Piece) => T): Generator<T, void> {
    const { kind, start, end, cuts } = this.#stretch;
    const [before, after] = AROUND[kind];
    let from = start;
    for (const to of [...cuts, end]) {
      const text = before + this.#text.slice(from, to) + after;
      try {
        yield use({ rows: rowsIn(kind, text), text });
      } catch (error) {
        throw positionedAfter(this.#text.slice(0, from), error, before.length);
      }
      from = to + 1;
    }
  }

  /** Throws the grammar's errors, and those of rows of different lengths. */
  *isConstant(): Steps<boolean> {
    const { kind } = this.#stretch;
    let width: number | undefined;
    const check = ({ rows }: Piece): boolean => {
      width ??= rows[0]?.length;
      if (rows.every((row) => row.length === width)) return !hasTag(rows, NOT_CONSTANT[kind]);
      const message =
        kind === 'rows' ? 'VALUES lists must all be the same length' : 'unequal number of entries in row expressions';
      throw new ColonnadeError('42601', message);
    };
    for (const constant of this.map(check)) {
      if (!constant) return false;
      yield;
    }
    return true;
  }
}

function rowsIn(kind: Listed['kind'], text: string): Node[][] {
  const { valuesLists = [], targetList } = bodyOf(parseTree(text), 'SelectStmt');
  if (kind === 'rows') return valuesLists.map(itemsOf);
  const { elements = [] } = bodyOf(bodyOf(targetList?.[0], 'ResTarget').val, 'A_ArrayExpr');
  return elements.map((item) => {
    const members = bodyIf(item, 'RowExpr')?.args ?? [];
    return members.length > 1 ? members : [item];
  });
}

function hasTag(tree: object, tags: readonly string[]): boolean {
  if ('A_Const' in tree) return false;
  for (const key in tree) {
    const child: unknown = tree[key as keyof object];
    if (tags.includes(key) || (typeof child === 'object' && child !== null && hasTag(child, tags))) return true;
  }
  return false;
}

/** In the statement's tree a long list has one item, of a kind that the binder refuses unless it has looked for it here. */
export function longListIn(items: readonly Node[] | undefined): LongList | undefined {
  return (items?.[0] as { LongList?: LongList } | undefined)?.LongList;
}

export function longRowsIn(valuesLists: readonly Node[] | undefined): LongList | undefined {
  return valuesLists && longListIn(itemsOf(valuesLists[0]));
}
