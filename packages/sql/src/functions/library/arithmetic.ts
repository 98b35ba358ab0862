import { NUMERIC, type SqlType, TEXT } from '@colonnade/catalog';
import type { Call, Expression } from '../../plan/expression.ts';
import { argumentType, type Behaviour, type Definition, define, type Template } from '../definition.ts';
import { pushed } from '../pushdown.ts';
import { sizeOf, typeOfSize, widestSize } from '../types/decimal-size.ts';
import { decimalFunction, NARROW_PRECISION } from '../types/kernel-type.ts';
import { NUMERIC_DIGITS } from '../values/decimal.ts';
import { castSql } from './casts.ts';

export const INTEGER_TYPES = ['smallint', 'integer', 'bigint'];
export const FLOAT_TYPES = ['real', 'double'];
const NUMBER_TYPES = [...INTEGER_TYPES, 'numeric', ...FLOAT_TYPES];

const typeOfFirst = (first: Expression): SqlType => first.type;

/** DuckDB's operators on exact numbers give what `numeric`'s do, as far as that has the digits. */
function asNumeric(verb: string, operands = '$1, $2'): (call: Call) => Template {
  return ({ type }) =>
    type.kind === 'decimal' && type.precision > NUMERIC_DIGITS
      ? castSql(`pg_exact_${verb}(${operands})`, TEXT, type)
      : castSql(`pg_numeric_${verb}(${operands})`, NUMERIC, type);
}

function hasWidenedFactors({ type, args }: Call): boolean {
  const isWidened = (factor: Expression): boolean =>
    factor.kind === 'call' && factor.name === 'cast' && ['smallint', 'integer'].includes(argumentType(factor, 0).kind);
  return type.kind === 'bigint' && args.every(isWidened);
}

const integerOperators = INTEGER_TYPES.flatMap((type) => {
  const operator = (name: string, behaviour: Behaviour): Definition =>
    define(`${name}(${type}, ${type}): ${type}`, { postgres: 'same', ...behaviour });
  return [
    // Not DuckDB's operators: it moves their constants out of comparisons and sums, which hides an overflow.
    operator('+', { kernel: 'add($1, $2)', formula: asNumeric('add') }),
    operator('-', { kernel: 'subtract($1, $2)', formula: asNumeric('subtract') }),
    operator('*', { kernel: 'multiply($1, $2)', formula: asNumeric('multiply'), safe: hasWidenedFactors }),
    operator('/', { kernel: '($1 // $2)', formula: asNumeric('div'), clickhouse: 'division' }),
    operator('%', { kernel: 'pg_modulo($1, $2)', clickhouse: 'division' }),
    operator('&', { kernel: '($1 & $2)', safe: true }),
    operator('|', { kernel: '($1 | $2)', safe: true }),
    operator('#', { kernel: 'xor($1, $2)', safe: true }),
    define(`~(${type}): ${type}`, { kernel: '(~ $1)', safe: true }),
    define(`<<(${type}, integer): ${type}`, { kernel: 'pg_shift_left($1, $2)', safe: true }),
    define(`>>(${type}, integer): ${type}`, { kernel: 'pg_shift_right($1, $2)', safe: true }),
  ];
});

const floatOperators = Object.entries({ '+': 'add', '-': 'subtract', '*': 'multiply', '/': 'divide' }).flatMap(
  ([name, verb]) =>
    ['(real, real): real', '(double, double): double', '(real, double): double', '(double, real): double'].map(
      (types) => define(name + types, { kernel: `pg_${verb}($1::$T, $2::$T)` }),
    ),
);

function sumType(a: Expression, b: Expression): SqlType {
  const { whole, scale } = widestSize([a.type, b.type]);
  return typeOfSize({ whole: whole + 1, scale });
}

function productType(a: Expression, b: Expression): SqlType {
  const [left, right] = [sizeOf(a.type), sizeOf(b.type)];
  return typeOfSize({ whole: left.whole + right.whole, scale: left.scale + right.scale });
}

const isNarrow = (type: SqlType): boolean => type.kind === 'decimal' && type.precision <= NARROW_PRECISION;

/** The result type has room for every result, unless it had to be cut to the largest precision. */
const hasRoom = ({ type }: Call): boolean => type.kind === 'decimal' && type.precision < 38;

/** A narrow decimal's quotient by a narrow constant other than zero is far from the limits of `numeric`. */
function dividesSafely({ args: [dividend, divisor] }: Call): boolean {
  const isFixed = (operand: Expression | undefined): boolean => operand !== undefined && isNarrow(operand.type);
  return isFixed(dividend) && isFixed(divisor) && divisor?.kind === 'literal' && divisor.value !== 0n;
}

function additive(name: string, verb: string): (call: Call) => Template {
  return ({ type }) => {
    if (type.kind === 'numeric') return `pg_numeric_${verb}($1, $2)`;
    return isNarrow(type) && name !== '%' ? `($1 ${name} $2)::$T` : `($1::$T ${name} $2::$T)::$T`;
  };
}

/** DuckDB would keep the product of two narrow decimals narrow, and widening them first is slow. */
function product({ type }: Call): Template {
  if (type.kind !== 'decimal') return 'pg_numeric_multiply($1, $2)';
  return isNarrow(type) ? '($1 * $2)::$T' : `${decimalFunction('pg_product', type)}($1, $2)`;
}

const decimalOperators = [
  define('+(numeric, numeric): numeric', {
    type: sumType,
    kernel: additive('+', 'add'),
    formula: asNumeric('add'),
    safe: hasRoom,
    clickhouse: 'arithmetic',
  }),
  define('-(numeric, numeric): numeric', {
    type: sumType,
    kernel: additive('-', 'subtract'),
    formula: asNumeric('subtract'),
    safe: hasRoom,
    clickhouse: 'arithmetic',
  }),
  define('*(numeric, numeric): numeric', {
    // A wide product has the native function's own precision, which saves a cast.
    type: (a, b) => {
      const type = productType(a, b);
      return type.kind === 'decimal' && !isNarrow(type) ? { ...type, precision: 38 } : type;
    },
    kernel: product,
    formula: asNumeric('multiply'),
    safe: hasRoom,
    clickhouse: 'arithmetic',
  }),
  define('/(numeric, numeric): numeric', { kernel: 'pg_numeric_divide($1, $2)', safe: dividesSafely }),
  define('%(numeric, numeric): numeric', {
    type: (a, b) => typeOfSize(widestSize([a.type, b.type])),
    kernel: additive('%', 'modulo'),
  }),
];

/** A negated `numeric` is its negated encoding, but for NaN, which stays as it is. */
const negation = ({ type }: Call): Template => (type.kind === 'numeric' ? 'pg_numeric_negate($1)' : '(- $1)');

const signOperators = NUMBER_TYPES.flatMap((type) => [
  define(`+(${type}): ${type}`, { expand: (_, operand) => operand }),
  define(`-(${type}): ${type}`, {
    type: typeOfFirst,
    // DuckDB widens the negation of the least integer.
    kernel: INTEGER_TYPES.includes(type) ? 'subtract(0::$T, $1)' : negation,
    safe: !INTEGER_TYPES.includes(type),
    formula: FLOAT_TYPES.includes(type) ? () => 'pg_multiply($1, -1::$T)' : asNumeric('subtract', '0, $1'),
  }),
  define(`abs(${type}): ${type}`, { type: typeOfFirst, kernel: 'abs($1)', safe: !INTEGER_TYPES.includes(type) }),
  define(`@(${type}): ${type}`, { expand: (build, operand) => build.call('abs', operand) }),
]);

export const ARITHMETIC: readonly Definition[] = [
  ...integerOperators,
  ...pushed({ postgres: 'same' }, [...floatOperators, ...decimalOperators, ...signOperators]),
];
