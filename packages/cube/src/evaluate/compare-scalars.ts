import { type BaseMeasure, compareValues, type ScalarType, TIMESTAMPTZ, type Value } from '@colonnade/catalog';
import { compareTyped, parseValue } from '@colonnade/sql';
import { resultTypeOf } from '../plan/measures.ts';
import { compareText } from './compare-text.ts';
import type { ScalarValue } from './scalar.ts';

/** For a measure whose text is not in the order of its values. Dates and timestamps all compare with one another. */
export function comparedType(measure: BaseMeasure): ScalarType | undefined {
  const { kind } = resultTypeOf(measure);
  if (kind === 'date' || kind === 'timestamp' || kind === 'timestamptz') return TIMESTAMPTZ;
  return kind === 'time' || kind === 'interval' ? { kind } : undefined;
}

export function comparable(value: ScalarValue, type: ScalarType | undefined): Value {
  return type && typeof value === 'string' ? parseValue(value, type, 'UTC') : value;
}

/** Of what `comparable` gives. An empty value is the least. */
export function compareScalars(a: Value, b: Value, type: ScalarType | undefined): number {
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  if (type) return compareTyped(a, b, type);
  return typeof a === 'string' && typeof b === 'string' ? compareText(a, b) : compareValues(a, b);
}
