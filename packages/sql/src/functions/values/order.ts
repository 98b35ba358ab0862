import { compareValues, type SqlType, type Value } from '@colonnade/catalog';
import { encodeNumeric, parseDecimal } from './decimal.ts';
import { intervalOf, intervalSpan } from './interval.ts';

/** Orders two values of any one type that has an order. */
export function compareTyped(a: NonNullable<Value>, b: NonNullable<Value>, type: SqlType): number {
  const key = (value: NonNullable<Value>): NonNullable<Value> => {
    if (type.kind === 'numeric') return encodeNumeric(parseDecimal(String(value)));
    return type.kind === 'interval' ? intervalSpan(intervalOf(value)) : value;
  };
  return compareValues(key(a), key(b));
}
