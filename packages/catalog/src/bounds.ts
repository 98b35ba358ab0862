import type { SqlType } from './types.ts';
import type { Value } from './values.ts';

/** What a filter implies about one stored column. Values have the column's type; a range includes both its ends. */
export type Bound = { readonly column: number } & (
  | { readonly kind: 'range'; readonly low?: Value; readonly high?: Value }
  /** At most `low`, or at least `high`. Only for whole values. */
  | { readonly kind: 'outside'; readonly low: bigint; readonly high: bigint }
  | { readonly kind: 'in'; readonly values: readonly Value[] }
  | { readonly kind: 'null' }
  | { readonly kind: 'notNull' }
);

const WHOLE = new Set(['smallint', 'integer', 'bigint', 'date', 'time', 'timestamp', 'timestamptz']);

/** Whether the type's values are held as integers of up to 64 bits, which order as they do. */
export function isWhole(type: SqlType): boolean {
  return WHOLE.has(type.kind) || (type.kind === 'decimal' && type.precision <= 18);
}

/** Whether its values are equal just if their bytes are. A `char` is held without its padding. */
export const isWord = ({ kind }: SqlType): boolean => kind === 'text' || kind === 'varchar' || kind === 'char';

/** Whether a scan gives no row outside the bound. By any other it only skips batches. */
export function isEnforced(bound: Bound, type: SqlType): boolean {
  if (bound.kind !== 'in') return bound.kind === 'range' && isWhole(type);
  return (isWhole(type) || isWord(type)) && bound.values.some((v) => v !== null);
}
