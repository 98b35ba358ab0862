import type { ScalarType, SqlType, Value } from '@colonnade/catalog';
import type { StatementContext } from '../context.ts';

/** A table of schema `sys`. Its rows are made for each statement, of what the caller may use. */
export interface SystemTable {
  readonly name: string;
  readonly columns: readonly { readonly name: string; readonly type: SqlType }[];
  rows(context: StatementContext): Promise<Value[][]>;
}

type Cell = Value | undefined;

export function systemTable<Name extends string>(
  name: string,
  types: Record<Name, ScalarType>,
  rows: (context: StatementContext) => Record<NoInfer<Name>, Cell>[] | Promise<Record<NoInfer<Name>, Cell>[]>,
): SystemTable {
  const columns = (Object.keys(types) as Name[]).map((column) => ({ name: column, type: types[column] }));
  // Every number in a system table is an integer.
  const value = (cell: Cell): Value => (typeof cell === 'number' ? BigInt(cell) : (cell ?? null));
  return {
    name,
    columns,
    rows: async (context) => (await rows(context)).map((row) => columns.map((column) => value(row[column.name]))),
  };
}
