import type { SqlType } from '@colonnade/catalog';
import type { Expression } from '@colonnade/sql';
import { isCall } from './conditions.ts';

const NUMERIC_DIGITS = 34;

/** The most digits that an exact type has before and after the point. */
export function digitsOf(type: SqlType): { whole: number; scale: number } | undefined {
  switch (type.kind) {
    case 'smallint':
      return { whole: 5, scale: 0 };
    case 'integer':
      return { whole: 10, scale: 0 };
    case 'bigint':
      return { whole: 19, scale: 0 };
    case 'decimal':
      return { whole: type.precision - type.scale, scale: type.scale };
    default:
      return undefined;
  }
}

/** Whether a cast gives every value back as an equal one, which therefore has the same slot. */
export function keepsValue(from: SqlType, to: SqlType): boolean {
  const [source, target] = [digitsOf(from), digitsOf(to)];
  if (source && target) return source.scale <= target.scale && source.whole <= target.whole;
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
