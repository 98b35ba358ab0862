import type { SqlType, Value } from '@colonnade/catalog';
import type { StatementContext } from '../session/contexts.ts';

export type Cell = Value | readonly Value[] | undefined;

/** By the column's name. A function is called only if its column is read. */
export type SystemRow = Readonly<Record<string, Cell | ((context: StatementContext) => Cell)>>;

/** Its rows are of what the caller may use. One of PostgreSQL's takes its columns from there, and may leave some out. */
export interface SystemTable {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: SqlType }[];
  rows(context: StatementContext): readonly SystemRow[] | Promise<readonly SystemRow[]>;
  /** With this, its rows are kept until the catalog changes, but for these columns, which any write makes stale. */
  readonly changing?: readonly string[] | undefined;
}

/** A column that has one value in every row. */
export type Uniform = { readonly type: SqlType; readonly value: Cell };

export const always = (type: SqlType, value: Cell): Uniform => ({ type, value });

type Row<Columns> = { [Name in keyof Columns as Columns[Name] extends Uniform ? never : Name]: Cell };

/** Its rows are made for each statement. */
export function systemTable<Columns extends Record<string, SqlType | Uniform>>(
  name: string,
  declared: Columns,
  rows: (context: StatementContext) => Row<NoInfer<Columns>>[] | Promise<Row<NoInfer<Columns>>[]>,
): SystemTable {
  const columns = Object.entries<SqlType | Uniform>(declared);
  const uniform = Object.fromEntries(columns.flatMap(([key, own]) => ('value' in own ? [[key, own.value]] : [])));
  const declaredOf = (row: Record<string, Cell>): SystemRow =>
    Object.fromEntries(columns.map(([key]) => [key, key in uniform ? uniform[key] : row[key]]));
  return {
    name,
    columns: columns.map(([key, column]) => ({ name: key, type: 'value' in column ? column.type : column })),
    rows: async (context) => (await rows(context)).map((row) => declaredOf(row as Record<string, Cell>)),
  };
}

/**
 * One of PostgreSQL's, whose rows follow from the catalog. A column that a row leaves out is NULL, or else zero,
 * false or empty if it cannot be. The cells of the `changing` columns must be functions.
 */
export function catalogTable(
  name: string,
  rows: (context: StatementContext) => readonly SystemRow[],
  changing: readonly string[] = [],
): SystemTable {
  return { name, columns: [], rows, changing };
}

/** One of PostgreSQL's, whose rows are made for each statement. */
export const liveTable = (name: string, rows: SystemTable['rows']): SystemTable => ({ name, columns: [], rows });
