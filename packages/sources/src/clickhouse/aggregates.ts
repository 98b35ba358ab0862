import type { SqlType } from '@colonnade/catalog';
import { type AggregateCall, aggregateOverloadsOf, isFloat } from '@colonnade/sql';
import { type Scope, termOf } from './expressions.ts';
import { isHeld, uniform } from './values.ts';

/** It would take more than 10^13 values of so many digits to pass 128 bits. */
const SAFE_DIGITS = 25;

/** A sum of floats overflows to infinity. One of decimals wraps at 1.7e38 units, which one of doubles is near enough to tell. */
function sumSql(held: string, from: SqlType, to: SqlType): string {
  if (isFloat(from)) {
    const overflows = `ifNull(NOT isFinite(sum(${held})) AND min(isFinite(${held})), 0)`;
    return `(sum(${held}) - throwIf(${overflows}))`;
  }
  if (from.kind !== 'decimal' || to.kind !== 'decimal' || from.precision <= SAFE_DIGITS) return `sum(${held})`;
  const wraps = `ifNull(abs(sum(toFloat64(${held}))), 0) > 1.5e${38 - to.scale}`;
  return `(sum(${held}) + throwIf(${wraps}))`;
}

/**
 * Undefined unless it is exact. An average is then asked for as a sum and a count, and DISTINCT as a GROUP BY of the
 * values, since ClickHouse's own `uniqExact` tells strings apart only by their hashes.
 */
export function aggregateSql(
  { name, args, distinct, filter, type }: AggregateCall,
  scope: Scope,
  grouped = false,
): string | undefined {
  const [arg] = args;
  const as = aggregateOverloadsOf(name)[0]?.clickhouse;
  const [value, test] = [arg, filter].map((expression) => expression && termOf(expression, scope)?.sql);
  if (!as || distinct || (arg && (!value || !isHeld(arg.type))) || (filter && !test)) return undefined;
  // Over no rows, only an aggregate of a Nullable gives NULL. That is slower, and a group always has a row.
  const given = (sql: string): string => {
    if (test) return `if(ifNull(${test}, 0), ${sql}, NULL)`;
    return grouped ? sql : `toNullable(${sql})`;
  };
  if (as === 'count') return `toInt64(ifNull(count(${value ? given(value) : test ? given('1') : ''}), 0))`;
  if (!arg || !value) return undefined;
  // A sum of bigints is a decimal to us, and so does not wrap.
  const held = given(uniform(value, type, scope.engine));
  if (as === 'sum') return sumSql(held, arg.type, type);
  if (!isFloat(type)) return `${as}(${held})`;
  const nan = uniform('nan', type, scope.engine);
  const hasNan = `ifNull(max(isNaN(${held})), 0)`;
  if (as === 'max') return `if(${hasNan}, ${nan}, max(${held}))`;
  const least = `min(if(isNaN(${held}), NULL, ${held}))`;
  return `if(${hasNan} AND isNull(${least}), ${nan}, ${least})`;
}
