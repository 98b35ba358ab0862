import { INTEGER, NUMERIC, type SqlType } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { constantOf, integerLiteral, isNull, literal } from '../constructors.ts';
import { alias, argumentType, type Definition, define } from '../definition.ts';
import { pushed } from '../pushdown.ts';
import { sizeOf, typeOfSize } from '../types/decimal-size.ts';
import { fromNumeric } from '../types/kernel-type.ts';
import { INTEGER_TYPES } from './arithmetic.ts';
import { castSql } from './casts.ts';

/** A constant number of places fixes the scale of the result. */
function roundedType(value: Expression, places: Expression = integerLiteral(0)): SqlType {
  const scale = constantOf(places);
  if (typeof scale !== 'bigint' || scale > 38n) return NUMERIC;
  return typeOfSize({
    whole: Math.max(sizeOf(value.type).whole, -Number(scale)) + 1,
    scale: Math.max(0, Number(scale)),
  });
}

const rounding = [
  define('round(numeric, integer): numeric', {
    type: roundedType,
    kernel: (call) =>
      call.type.kind === 'decimal' && Number(constantOf(call.args[1])) >= 0
        ? castSql('$1', argumentType(call, 0), call.type)
        : fromNumeric('pg_numeric_round($1, $2)', call.type),
  }),
  define('trunc(numeric, integer): numeric', {
    type: roundedType,
    kernel: ({ type }) => fromNumeric('pg_numeric_trunc($1, $2)', type),
  }),
  alias('round(numeric): numeric', 'round', integerLiteral(0)),
  alias('trunc(numeric): numeric', 'trunc', integerLiteral(0)),
  ...['ceil', 'floor', 'sign'].map((name) =>
    define(`${name}(numeric): numeric`, {
      type: (value) => (value.type.kind === 'decimal' ? roundedType(value) : NUMERIC),
      kernel: (call) => (call.type.kind === 'decimal' ? `${name}($1)::$T` : `pg_numeric_${name}($1)`),
      safe: true,
    }),
  ),
  ...['round', 'trunc', 'ceil', 'floor', 'sign'].map((name) => define(`${name}(double): double`, { safe: true })),
  alias('ceiling(numeric): numeric', 'ceil'),
  alias('ceiling(double): double', 'ceil'),
];

const powers = ['double', 'numeric'].flatMap((type) => {
  const native = (signature: string, name: string): Definition =>
    define(signature, { kernel: `pg_${type === 'numeric' ? 'numeric_' : ''}${name}($1*)`, slow: type === 'numeric' });
  return [
    { ...native(`sqrt(${type}): ${type}`, 'sqrt'), postgres: 'same' } as const,
    ...['exp', 'ln', 'log10'].map((name) => native(`${name}(${type}): ${type}`, name)),
    native(`power(${type}, ${type}): ${type}`, 'power'),
    native(`width_bucket(${type}, ${type}, ${type}, integer): integer`, 'width_bucket'),
    alias(`log(${type}): ${type}`, 'log10'),
    alias(`pow(${type}, ${type}): ${type}`, 'power'),
    alias(`^(${type}, ${type}): ${type}`, 'power'),
  ];
});

const FLOAT_FUNCTIONS = 'cbrt degrees radians sin cos tan cot asin acos atan sinh cosh tanh asinh acosh atanh';

export const MATHEMATICS: readonly Definition[] = [
  ...pushed({ postgres: 'same' }, rounding),
  ...powers,
  define('log(numeric, numeric): numeric', { kernel: 'pg_numeric_log($1, $2)', slow: true }),
  define('div(numeric, numeric): numeric', { kernel: 'pg_numeric_div($1, $2)' }),
  ...[...INTEGER_TYPES, 'numeric'].map((type) => alias(`mod(${type}, ${type}): ${type}`, '%')),
  ...['integer', 'bigint'].flatMap((type) =>
    ['gcd', 'lcm'].map((name) => define(`${name}(${type}, ${type}): ${type}`)),
  ),
  define('factorial(bigint): numeric', { slow: true }),
  define('trim_scale(numeric): numeric', { expand: (build, value) => build.cast(value, NUMERIC) }),
  define('scale(numeric): integer', {
    expand: (build, value) => {
      const scale = value.type.kind === 'decimal' ? Math.max(0, value.type.scale) : 0;
      return build.call('case', isNull(value), literal(INTEGER, null), integerLiteral(scale));
    },
  }),
  define('min_scale(numeric): integer', { safe: true }),
  ...FLOAT_FUNCTIONS.split(' ').map((name) => define(`${name}(double): double`)),
  ...['sind', 'cosd', 'tand', 'cotd', 'asind', 'acosd', 'atand'].map((name) => define(`${name}(double): double`)),
  ...['atan2', 'atan2d'].map((name) => define(`${name}(double, double): double`, { safe: true })),
  alias('|/(double): double', 'sqrt'),
  alias('||/(double): double', 'cbrt'),
  define('pi(): double', { kernel: 'pi()', safe: true, fold: () => Math.PI }),
  define('random(): double', { kernel: 'random()', safe: true, volatile: true }),
];
