import { physicalOf, type SqlType } from '@colonnade/catalog';
import type { Column } from '@colonnade/sql';

const VARIABLE_WIDTH = 32;

const bytesOf = (type: SqlType): number =>
  type.kind === 'boolean' ? 1 : (type.kind !== 'array' && physicalOf(type).width) || VARIABLE_WIDTH;

/** A guess at the bytes of a row. */
export function widthOf(columns: readonly Column[]): number {
  return columns.reduce((sum, { type }) => sum + bytesOf(type), 1);
}
