import type { SqlType } from '@colonnade/catalog';
import { digitsOf, type Expression, holdsEvery } from '@colonnade/sql';
import { isCall } from './conditions.ts';

const NUMERIC_DIGITS = 34;

/** Whether a cast gives every value back as an equal one, which therefore has the same hash slot. */
export function keepsValue(from: SqlType, to: SqlType): boolean {
  const source = digitsOf(from);
  if (source && digitsOf(to)) return holdsEvery(from, to);
  if (source) return to.kind === 'numeric' && source.whole + source.scale <= NUMERIC_DIGITS;
  if (from.kind === 'real') return to.kind === 'double';
  const textual = from.kind === 'text' || from.kind === 'varchar' || from.kind === 'char';
  return textual && (to.kind === 'text' || (to.kind === 'varchar' && to.length === undefined));
}

/** The expression under any casts that keep its value. */
export function uncast(expression: Expression): Expression {
  const operand = isCall(expression, 'cast') ? expression.args[0] : undefined;
  return operand && keepsValue(operand.type, expression.type) ? uncast(operand) : expression;
}
