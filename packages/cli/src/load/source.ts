import type { SqlType } from '@colonnade/catalog';

/** A file, as a query that the local kernel can run. */
export interface Source {
  readonly file: string;
  /** What follows FROM. */
  readonly from: string;
  readonly rows: number;
  readonly columns: readonly SourceColumn[];
}

export interface SourceColumn {
  /** The name in the table. */
  readonly name: string;
  /** The expression for the value to send, and its type. */
  readonly sql: string;
  readonly type: SqlType;
  /** The expression for the value as the file spells it. */
  readonly spelled: string;
  /** The line on which that spelling first occurs, if the file has lines. */
  lineOf?(spelled: string | null): Promise<number | undefined>;
}

/** Such as `sales.csv, line 7, column "amount"`. */
export async function placeOf(
  file: string,
  column: Pick<SourceColumn, 'name' | 'lineOf'>,
  spelled: string | null,
): Promise<string> {
  const line = await column.lineOf?.(spelled);
  return `${file}${line === undefined ? '' : `, line ${line}`}, column "${column.name}"`;
}
