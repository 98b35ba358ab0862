// Which column of a table or view a result's column is. Clients look its keys and nullability up by that, and edit rows.
import type { Column, Expression } from '../plan/expression.ts';
import type { Relation } from './context.ts';

/** Both are ids in the catalog. */
export interface Origin {
  readonly table: number;
  readonly column: number;
}

/** Clients are sent its number in two bytes. */
const LAST_COLUMN = 2 ** 15 - 1;

const origins = new WeakMap<Expression, Origin | undefined>();

export const originOf = (column: Column): Origin | undefined => origins.get(column);

/** A view is the origin of its columns, whatever it reads. */
export function noteOrigins({ named: table, columns: defined }: Relation, columns: readonly Column[]): void {
  for (const [at, column] of columns.entries()) {
    const id = defined[at]?.id;
    const isKnown = table !== undefined && id !== undefined && id <= LAST_COLUMN;
    origins.set(column, isKnown ? { table, column: id } : undefined);
  }
}

/** For a column that gives the value of an expression. Only a bare column has an origin. */
export function passOrigin(column: Column, source: Expression): void {
  const origin = origins.get(source);
  if (origin) origins.set(column, origin);
}
