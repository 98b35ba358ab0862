// Which column of a table or view a result's column is. Clients look its keys and nullability up by that, and edit rows.
import type { Column, Expression } from '../plan/expression.ts';
import type { Relation } from './context.ts';

/** Both are ids in the catalog. */
export interface BaseColumn {
  readonly table: number;
  readonly column: number;
}

/** Clients are sent its number in two bytes. */
const LAST_COLUMN = 2 ** 15 - 1;

const bases = new WeakMap<Expression, BaseColumn | undefined>();

export const baseColumnOf = (column: Column): BaseColumn | undefined => bases.get(column);

/** A view has base columns of its own, whatever it reads. */
export function noteBaseColumns({ named: table, columns: defined }: Relation, columns: readonly Column[]): void {
  for (const [at, column] of columns.entries()) {
    const id = defined[at]?.id;
    const isKnown = table !== undefined && id !== undefined && id <= LAST_COLUMN;
    bases.set(column, isKnown ? { table, column: id } : undefined);
  }
}

/** For a column that gives the value of an expression. Only a bare column has a base column. */
export function passBaseColumn(column: Column, source: Expression): void {
  const base = bases.get(source);
  if (base) bases.set(column, base);
}
