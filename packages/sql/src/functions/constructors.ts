import {
  BIGINT,
  BOOLEAN,
  INTEGER,
  MAX_DECIMAL_PRECISION,
  NUMERIC,
  type SqlType,
  TEXT,
  type Value,
} from '@colonnade/catalog';
import { type ErrorSubject, subjectText } from '@colonnade/protocol';
import type { AggregateCall, Call, Expression, Literal } from '../plan/expression.ts';
import { isInteger } from './types/categories.ts';
import { digitCount, isNotFinite, parseDecimal } from './values/decimal.ts';
import { parseValue } from './values/text.ts';

export function literal(type: SqlType, value: Value): Literal {
  return { kind: 'literal', type, value };
}

export function call(name: string, args: readonly Expression[], type: SqlType): Call {
  return { kind: 'call', name, args, type };
}

export const COUNT_ROWS: AggregateCall = { name: 'count', args: [], type: BIGINT, distinct: false, order: [] };
export const TRUE = literal(BOOLEAN, true);
export const FALSE = literal(BOOLEAN, false);

export const textLiteral = (value: string): Literal => literal(TEXT, value);
export const integerLiteral = (value: number): Literal => literal(INTEGER, BigInt(value));

/** Undefined unless the expression is a literal. */
export function constantOf(expression: Expression | undefined): Value | undefined {
  return expression?.kind === 'literal' ? expression.value : undefined;
}

function junction(name: 'and' | 'or', args: readonly Expression[], neutral: Literal): Expression {
  const flat = args
    .flatMap((arg) => (arg.kind === 'call' && arg.name === name ? arg.args : [arg]))
    .filter((arg) => constantOf(arg) !== neutral.value);
  return flat.length > 1 ? call(name, flat, BOOLEAN) : (flat[0] ?? neutral);
}

export const and = (args: readonly Expression[]): Expression => junction('and', args, TRUE);
export const or = (args: readonly Expression[]): Expression => junction('or', args, FALSE);
export const not = (operand: Expression): Expression => call('not', [operand], BOOLEAN);

export function isNull(operand: Expression): Expression {
  return operand.kind === 'literal' ? literal(BOOLEAN, operand.value === null) : call('is null', [operand], BOOLEAN);
}

/** Fails when it is evaluated. */
export function raise(
  sqlstate: string,
  message: string | Expression,
  type: SqlType,
  subject: ErrorSubject = {},
): Expression {
  return call(
    'raise',
    [textLiteral(sqlstate + subjectText(subject)), typeof message === 'string' ? textLiteral(message) : message],
    type,
  );
}

/** By precision and scale. Constants that share their type's object are folded without a look-up. */
const decimalTypes = new Map<number, SqlType>();

function decimalLiteral(text: string): Literal {
  if (isNotFinite(text)) return literal(NUMERIC, parseValue(text, NUMERIC, 'UTC'));
  const decimal = parseDecimal(text);
  const precision = Math.max(digitCount(decimal.digits), decimal.scale);
  if (precision > MAX_DECIMAL_PRECISION) return literal(NUMERIC, parseValue(text, NUMERIC, 'UTC'));
  const key = 100 * precision + decimal.scale;
  const type = decimalTypes.get(key) ?? { kind: 'decimal', precision, scale: decimal.scale };
  decimalTypes.set(key, type);
  return literal(type, decimal.digits);
}

/** Gives an integer or untyped constant the narrowest `decimal` type that holds it, and leaves all else as it is. */
export function asDecimalLiteral(expression: Expression): Expression {
  if (expression.kind !== 'literal' || !(isInteger(expression.type) || expression.type.kind === 'unknown')) {
    return expression;
  }
  expression.onTyped?.(NUMERIC);
  if (expression.value === null) return literal({ kind: 'decimal', precision: 1, scale: 0 }, null);
  return decimalLiteral(String(expression.value));
}

export function numberLiteral(written: string): Literal {
  const text = written.replaceAll('_', '');
  if (!/^-?(\d+|0[xob][\da-f]+)$/i.test(text)) return decimalLiteral(text);
  const value = text.startsWith('-') ? -BigInt(text.slice(1)) : BigInt(text);
  if (BigInt.asIntN(32, value) === value) return literal(INTEGER, value);
  return BigInt.asIntN(64, value) === value ? literal(BIGINT, value) : decimalLiteral(String(value));
}
