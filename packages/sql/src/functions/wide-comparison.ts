// Exact numbers that no one type holds, such as `numeric(38,0)` and `0.5`, are compared without a cast.
import { BOOLEAN, MAX_DECIMAL_PRECISION, type SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { someTerm } from '../plan/traverse.ts';
import { and, asDecimalLiteral, call, FALSE, integerLiteral, literal, or } from './constructors.ts';
import type { Builder } from './definition.ts';
import { isVolatile } from './table.ts';
import { isExact, isInteger } from './types/categories.ts';
import { digitsOf, sizeOf, widestSize } from './types/decimal-size.ts';
import { decimalOf, digitCount, isNotFinite, NUMERIC_DIGITS } from './values/decimal.ts';

/** Whether a cast to the operands' common type could fail. */
export function areCrowded(operands: readonly Expression[]): boolean {
  if (!operands.every(({ type }) => isExact(type)) || operands.every(({ type }) => isInteger(type))) return false;
  // Only a copy of a constant is read, so that a parameter is told no type.
  const own = (operand: Expression): Expression =>
    operand.kind === 'literal' ? asDecimalLiteral(literal(operand.type, operand.value)) : operand;
  const sized = operands.map((operand) => own(operand).type).filter(digitsOf);
  if (sized.length < operands.length) return sized.some((type) => precisionOf([type]) > NUMERIC_DIGITS);
  return precisionOf(sized) > MAX_DECIMAL_PRECISION;
}

function precisionOf(types: readonly SqlType[]): number {
  const { whole, scale } = widestSize(types);
  return whole + scale;
}

/** Undefined where that would cost a join its hash table, or compute an operand again. The cast is then the lesser harm. */
export function compareCrowded(build: Builder, key: string, operands: readonly Expression[]): Expression | undefined {
  const [left, right] = [present(operands[0]), present(operands[1])];
  const exactly = (operator: string): Expression => call(`exact ${operator}`, operands, BOOLEAN);
  const constant = operands.find((operand) => operand.kind === 'literal');
  if (key === 'in' && operands.length > 2) return isAmong(build, left, operands.slice(1));
  if (key === 'is not distinct from')
    return constant && constant.value !== null ? call('coalesce', [exactly('='), FALSE], BOOLEAN) : undefined;
  if (key === '<>') return exactly(key);
  if (key !== '=' && key !== 'in') return withBoundRounded(key, left, right) ?? exactly(key);
  if (constant || !operands.every(isRepeatable)) return exactly('=');
  if (!operands.every(({ type }) => digitsOf(type))) return undefined;
  // Equal numbers are also equal at the smaller of their scales, which a join can hash.
  const [coarse, fine] = sizeOf(left.type).scale < sizeOf(right.type).scale ? [left, right] : [right, left];
  const rounded = build.call('round', fine, integerLiteral(sizeOf(coarse.type).scale));
  return and([build.call('=', coarse, rounded), exactly('=')]);
}

function isAmong(build: Builder, operand: Expression, items: readonly Expression[]): Expression | undefined {
  const misfits = new Set(items.filter((item) => areCrowded([operand, item])));
  if (misfits.size === 0 || !isRepeatable(operand)) return undefined;
  const fitting = items.filter((item) => !misfits.has(item));
  const listed = fitting.length > 0 ? [build.call('in', operand, ...fitting)] : [];
  return or([...listed, ...[...misfits].map((item) => build.call('=', operand, item))]);
}

/** For a whole `x`, `x > 0.5` is `x > 0`, which can prune and be sent to any server. */
function withBoundRounded(operator: string, left: Expression, right: Expression): Expression | undefined {
  const [variable, bound] = right.kind === 'literal' ? [left, right] : [right, left];
  const { type } = variable;
  if (type.kind !== 'decimal' || bound.kind !== 'literal' || bound.value === null) return undefined;
  if (isNotFinite(String(bound.value))) return undefined;
  const { digits, scale } = decimalOf(bound.value, bound.type);
  if (scale <= type.scale) return undefined;
  const unit = 10n ** BigInt(scale - type.scale);
  const excess = ((digits % unit) + unit) % unit;
  const roundsUp = ['<', '>='].includes(operator) === (bound === right);
  const value = (digits - excess) / unit + (roundsUp && excess > 0n ? 1n : 0n);
  if (digitCount(value) > type.precision) return undefined;
  return call(operator, bound === right ? [left, literal(type, value)] : [literal(type, value), right], BOOLEAN);
}

export function isRepeatable(expression: Expression): boolean {
  return !someTerm(expression, (term) => term.kind === 'subquery' || (term.kind === 'call' && isVolatile(term)));
}
