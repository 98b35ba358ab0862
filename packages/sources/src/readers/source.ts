import type { SqlType } from '@colonnade/catalog';

/** A file, as a query that the local kernel can run. */
export interface Source {
  readonly file: string;
  /** Gives the file's rows, in their order. */
  readonly relation: string;
  /** The condition for those that are to be loaded, and how many they are. */
  readonly keep: string;
  readonly rows: number;
  readonly columns: readonly SourceColumn[];
  /** Goes through the lines on which the rows of `relation` start, if the file has lines. */
  lines?(): AsyncIterator<Line>;
}

export interface SourceColumn {
  /** The name in the table. */
  readonly name: string;
  /** The expression for the value to send, and its type. */
  readonly sql: string;
  readonly type: SqlType;
  /** The expression for the value as the file spells it. */
  readonly spelled: string;
  /** No value has more decimals than the table keeps. */
  readonly exact?: boolean;
}

export interface Line {
  readonly line: number;
  readonly text: string;
}

/** The column that `numbered` adds, counting from 1. */
export const ORDINAL = '"row in the file"';

export function numbered({ relation }: Source): string {
  return `(SELECT row_number() OVER () AS ${ORDINAL}, * FROM ${relation})`;
}

export function rowsOf({ relation, keep }: Source): string {
  return `(FROM ${relation} WHERE ${keep})`;
}

/** Finds the lines of rows, which must be asked for in order. */
export class LineFinder {
  readonly #lines: AsyncIterator<Line> | undefined;
  #passed = 0;

  constructor(source: Source) {
    this.#lines = source.lines?.();
  }

  async find(ordinal: number): Promise<Line | undefined> {
    let found: Line | undefined;
    for (; this.#lines && this.#passed < ordinal; this.#passed++) found = (await this.#lines.next()).value;
    return found;
  }
}

/** Such as `sales.csv, line 7, column "amount"`. */
export async function placeOf(source: Source, ordinal: number, column: string): Promise<string> {
  const found = await new LineFinder(source).find(ordinal);
  return `${source.file}, ${found ? `line ${found.line}` : `row ${ordinal}`}, column "${column}"`;
}
