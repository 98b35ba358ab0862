import type { SqlType } from '@colonnade/catalog';
import type { Column } from '@colonnade/sql';

const WIDTHS: Partial<Record<SqlType['kind'], number>> = {
  boolean: 1,
  smallint: 2,
  integer: 4,
  real: 4,
  date: 4,
  bigint: 8,
  double: 8,
  time: 8,
  timestamp: 8,
  timestamptz: 8,
  decimal: 16,
  numeric: 16,
  interval: 16,
  uuid: 16,
};
const VARIABLE_WIDTH = 32;

/** A guess at the bytes of a row. */
export function widthOf(columns: readonly Column[]): number {
  return columns.reduce((sum, { type }) => sum + (WIDTHS[type.kind] ?? VARIABLE_WIDTH), 1);
}
