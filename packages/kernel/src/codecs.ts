import { descriptionOf, type RowType, type SqlType, shapeOf } from '@colonnade/catalog';
import { native } from './addon.ts';

/** The bits of a type's code that name its codec. */
export function codecBits(type: SqlType): number {
  const { codec } = descriptionOf(type.kind === 'array' ? type.element : type);
  return codec === undefined ? 0 : bitsOf(codec);
}

/** The same for a row, or an array of rows, that comes as its text where a binary form would. */
export const rowTextBits = (row: RowType): number => bitsOf(shapeOf(row).replace('row:', 'rowtext:'));

const bitsOf = (codec: string): number => native((addon) => addon.codecNumber(codec)) * 2 ** 16;

/** PostgreSQL's text for its binary form of a value whose type has a codec. */
export function textOfBinary(type: SqlType, binary: Uint8Array): string {
  return native((addon) => addon.textOfBinary(codecBits(type), binary));
}
