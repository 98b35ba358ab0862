// What differs among the systems behind ODBC. The library reads a decimal as a double, and cuts a value to the size
// that the driver claims, so each column is asked for in a form that arrives whole.
import { MAX_DECIMAL_PRECISION, NUMERIC, type SqlType } from '@colonnade/catalog';
import type { FoundColumn, TableLocation } from '../source.ts';
import type { OdbcConnection } from './connection.ts';
import type { Cell, Rows } from './messages.ts';

export interface ListedColumn extends FoundColumn {
  readonly table: string;
}

export interface Engine {
  readonly name: string;
  /** Run on each connection that reads rows. */
  readonly setup: string | undefined;
  quote(name: string): string;
  isNull(sql: string): string;
  /** Of one table, or of all in the schema. */
  columns(
    connection: OdbcConnection,
    where: Pick<TableLocation, 'schema'> & Partial<TableLocation>,
    signal: AbortSignal,
  ): Promise<ListedColumn[]>;
  selected(sql: string, column: FoundColumn): string;
  /** The text of a selected value. `described` is what the driver has said of it. */
  text(cell: NonNullable<Cell>, column: FoundColumn, described: Rows['described'][number] | undefined): string;
}

export function decimalType(precision: number, scale: number): SqlType {
  const fits = precision >= 1 && precision <= MAX_DECIMAL_PRECISION && scale >= 0 && scale <= precision;
  return fits ? { kind: 'decimal', precision, scale } : NUMERIC;
}

export function plainText(cell: NonNullable<Cell>): string {
  if (cell instanceof ArrayBuffer) return `\\x${Buffer.from(cell).toString('hex')}`;
  return Object.is(cell, -0) ? '-0' : String(cell);
}
