// Exact numbers that no one type holds, such as `numeric(38,0)` and `0.5`, are compared without a cast.
import { BOOLEAN, INTEGER, MAX_DECIMAL_PRECISION, type SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { someTerm } from '../plan/traverse.ts';
import { compare } from './comparison.ts';
import { and, asDecimalLiteral, call, FALSE, integerLiteral, literal, or } from './constructors.ts';
import type { Builder } from './definition.ts';
import { isVolatile } from './table.ts';
import { isExact, isInteger } from './types/categories.ts';
import { digitsOf, sizeOf, widestSize } from './types/decimal-size.ts';

const NUMERIC_DIGITS = 34;

/** Whether a cast to the operands' common type could fail. */
export function areCrowded(operands: readonly Expression[]): boolean {
  if (!operands.every(({ type }) => isExact(type)) || operands.every(({ type }) => isInteger(type))) return false;
  // Only a copy of a constant is read, so that a parameter is told no type.
  const own = (operand: Expression): Expression =>
    operand.kind === 'literal' ? asDecimalLiteral(literal(operand.type, operand.value)) : operand;
  const sized = operands.map((operand) => own(operand).type).filter(digitsOf);
  if (sized.length < operands.length) return sized.some((type) => digitCount([type]) > NUMERIC_DIGITS);
  return digitCount(sized) > MAX_DECIMAL_PRECISION;
}

function digitCount(types: readonly SqlType[]): number {
  const { whole, scale } = widestSize(types);
  return whole + scale;
}

/** Undefined where that would cost a join its hash table, or compute an operand again. The cast is then the lesser harm. */
export function compareCrowded(build: Builder, key: string, operands: readonly Expression[]): Expression | undefined {
  const [left, right] = [present(operands[0]), present(operands[1])];
  const byOrder = (operator: string): Expression =>
    call(operator, [call('order of numbers', operands, INTEGER), integerLiteral(0)], BOOLEAN);
  const constant = operands.find((operand) => operand.kind === 'literal');
  if (key === 'in' && operands.length > 2) {
    if (!isRepeatable(left)) return undefined;
    const misfits = new Set(operands.slice(1).filter((item) => areCrowded([left, item])));
    const fitting = operands.slice(1).filter((item) => !misfits.has(item));
    if (misfits.size === 0) return undefined;
    const listed = fitting.length > 0 ? [compare('in', [left, ...fitting], build.environment)] : [];
    return or([...listed, ...[...misfits].map((item) => build.call('=', left, item))]);
  }
  if (key === 'is not distinct from')
    return constant && constant.value !== null ? call('coalesce', [byOrder('='), FALSE], BOOLEAN) : undefined;
  if (key !== '=' && key !== 'in') return byOrder(key);
  if (constant || !operands.every(isRepeatable)) return byOrder('=');
  if (!operands.every(({ type }) => digitsOf(type))) return undefined;
  // Equal numbers are also equal at the smaller of their scales, which a join can hash.
  const [coarse, fine] = sizeOf(left.type).scale < sizeOf(right.type).scale ? [left, right] : [right, left];
  const rounded = build.call('round', fine, integerLiteral(sizeOf(coarse.type).scale));
  return and([build.call('=', coarse, rounded), byOrder('=')]);
}

function isRepeatable(expression: Expression): boolean {
  return !someTerm(expression, (term) => term.kind === 'subquery' || (term.kind === 'call' && isVolatile(term)));
}
