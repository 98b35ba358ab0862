import { compareValues, type SqlType, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { kernelType } from '../types/kernel-type.ts';
import { compileFormula, Formulas, kernelFunction } from './formula.ts';

const compareNumerics = kernelFunction('pg_compare($1, $2)', 'HUGEINT', 'HUGEINT');
const compareIntervals = kernelFunction('pg_compare($1, $2)', 'INTERVAL', 'INTERVAL');

/** Orders two values of any one type that has an order. All but two are held in a form that sorts as they do. */
export function compareTyped(a: NonNullable<Value>, b: NonNullable<Value>, type: SqlType): number {
  if (type.kind === 'numeric') return Number(compareNumerics(a, b));
  return type.kind === 'interval' ? Number(compareIntervals(a, b)) : compareValues(a, b);
}

const comparisons = new Formulas();

/** Whether two exact numbers, of any types, are equal. */
export function isSameNumber(a: Value, aType: SqlType, b: Value, bType: SqlType): boolean {
  const types = [kernelType(aType), kernelType(bType)];
  const compare = comparisons.find(types.join(), () => compileFormula('pg_numeric_compare($1, $2)', types));
  return present(compare).compute([a, b]) === 0n;
}
