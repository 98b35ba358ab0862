import { REAL, type SqlType, type Value } from '@colonnade/catalog';
import type { StatementContext } from '../session/contexts.ts';

/** Its rows are made for each statement, of what the caller may use. */
export interface SystemTable {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: SqlType }[];
  rows(context: StatementContext): Promise<(Value | Value[])[][]>;
}

type Cell = Value | readonly Value[] | undefined;

/** A column that has one value in every row. */
export type Uniform = { readonly type: SqlType; readonly value: Cell };

export const always = (type: SqlType, value: Cell): Uniform => ({ type, value });

type Row<Columns> = { [Name in keyof Columns as Columns[Name] extends Uniform ? never : Name]: Cell };

export function systemTable<Columns extends Record<string, SqlType | Uniform>>(
  name: string,
  declared: Columns,
  rows: (context: StatementContext) => Row<NoInfer<Columns>>[] | Promise<Row<NoInfer<Columns>>[]>,
): SystemTable {
  const columns = Object.entries<SqlType | Uniform>(declared);
  const valuesOf = (row: Record<string, Cell>): (Value | Value[])[] =>
    columns.map(([key, column]) => {
      const cell = 'value' in column ? column.value : row[key];
      return typeof cell === 'object' && cell !== null
        ? cell.map(exact)
        : column === REAL
          ? (cell ?? null)
          : exact(cell);
    });
  return {
    name,
    columns: columns.map(([key, column]) => ({ name: key, type: 'value' in column ? column.type : column })),
    rows: async (context) => (await rows(context)).map((row) => valuesOf(row as Record<string, Cell>)),
  };
}

/** Every number in a system table is an integer, unless its column is a `real`. */
function exact(value: Value | undefined): Value {
  return typeof value === 'number' ? BigInt(value) : (value ?? null);
}
