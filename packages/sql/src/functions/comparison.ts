import { BOOLEAN, DATE, DOUBLE, NAME, rowIn, type SqlType, sameType, TEXT } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { coerceWith } from './coerce.ts';
import { asDecimalLiteral, call, constantOf } from './constructors.ts';
import type { Builder } from './definition.ts';
import type { Environment } from './environment.ts';
import { folded } from './fold.ts';
import { noSuchOverload } from './overloads.ts';
import {
  arrayOf,
  baseType,
  checkComparable,
  isComparable,
  isDatetime,
  isExact,
  isInteger,
  isString,
} from './types/categories.ts';
import { collationKey, orderingLocale } from './types/collation-keys.ts';
import { checkComparableRows } from './types/common-row.ts';
import { areCompatible, commonTypeOf } from './types/common-type.ts';
import { canCoerce } from './types/conversions.ts';
import { holdsEvery } from './types/decimal-size.ts';
import { keyed, useOf } from './types/keys.ts';
import { isSameNumber } from './values/order.ts';
import { areCrowded, compareCrowded } from './wide-comparison.ts';

function checkOperands(operator: string, left: SqlType, right: SqlType): void {
  const [own, other] = [rowIn(left), rowIn(right)];
  if (own && other && left.kind === right.kind) {
    checkComparableRows(own, other);
    for (const type of [left, right]) checkComparable(type, useOf(operator));
    return;
  }
  const related =
    areCompatible(left, right) || canCoerce(left, right, 'implicit') || canCoerce(right, left, 'implicit');
  if (related && isComparable(left) && isComparable(right)) return;
  throw noSuchOverload(operator, [left, right]);
}

/** The type in which the operands of a comparison, or of IN over items of one type, meet. */
function meetingType(operands: readonly Expression[]): SqlType {
  const kinds = new Set(operands.map((operand) => operand.type.kind));
  kinds.delete('unknown');
  if (kinds.has('time') && kinds.has('interval')) return { kind: 'interval' };
  if (kinds.has('real') && kinds.size > 1) return DOUBLE;
  const type = commonTypeOf(operands, 'IN');
  if (isString(type)) return kinds.has('char') && !kinds.has('text') ? { kind: 'char' } : TEXT;
  return type;
}

/** The constant in a narrower type, if that loses nothing. */
function narrowed(constant: Expression, type: SqlType, build: Builder): Expression | undefined {
  const narrow = coerceWith(constant, type, 'assignment', build);
  const [before, after] = [constantOf(constant), constantOf(narrow)];
  if (before === undefined || after === undefined) return undefined;
  if (before === null || after === null) return narrow;
  const same = isExact(type)
    ? holdsEvery(constant.type, type) || isSameNumber(before, constant.type, after, type)
    : constantOf(coerceWith(narrow, constant.type, 'implicit', build)) === before;
  return same ? narrow : undefined;
}

/** Converts constants to the type of the one operand that varies, so that a column stays bare and can prune. */
function meetAtVariable(operands: readonly Expression[], wide: SqlType, build: Builder): Expression[] | undefined {
  const [variable, another] = operands.filter((operand) => operand.kind !== 'literal');
  if (!variable || another || sameType(variable.type, wide)) return undefined;
  const { type } = variable;
  if (!(isExact(wide) || (isDatetime(wide) && wide.kind === 'timestamp' && sameType(type, DATE)))) return undefined;
  const converted = operands.map((operand) => {
    if (operand === variable) return operand;
    const typed = isExact(wide) ? asDecimalLiteral(operand) : coerceWith(operand, wide, 'implicit', build);
    return narrowed(typed, type, build);
  });
  return converted.every((operand) => operand !== undefined) ? converted : undefined;
}

/** Brings the operands of a comparison to one type. Integers meet as they are, and so do strings. */
export function comparable(operator: string, operands: readonly Expression[], build: Builder): Expression[] {
  const first = present(operands.find((operand) => operand.type.kind !== 'unknown') ?? operands[0]);
  for (const operand of operands) checkOperands(operator, present(operands[0]).type, operand.type);
  for (const operand of operands) checkOperands(operator, first.type, operand.type);
  const type = meetingType(operands);
  const meetsAsItIs = (own: SqlType): boolean =>
    isInteger(type)
      ? isInteger(own)
      : type.kind === 'text'
        ? isString(own)
        : type.kind === 'char' && own.kind === 'char';
  return (
    (isInteger(type) ? undefined : meetAtVariable(operands, type, build)) ??
    operands.map((operand) => (meetsAsItIs(operand.type) ? operand : coerceWith(operand, type, 'implicit', build)))
  );
}

/** Beside a `decimal`, an untyped constant is a number with the digits that it has. */
function withNumbersRead(operands: readonly Expression[]): readonly Expression[] {
  const kinds = new Set(operands.map(({ type }) => type.kind));
  return kinds.size === 2 && kinds.has('decimal') && kinds.has('unknown') ? operands.map(asDecimalLiteral) : operands;
}

/** What the operator compares in place of the value. Under every collation, equal text has the same bytes. */
export function comparedAs(value: Expression, operator: string, environment: Environment): Expression {
  const use = useOf(operator);
  const locale = use === 'ordering' && orderingLocale(value.type, environment.collation, environment);
  return locale ? collationKey(value, locale) : keyed(value, use);
}

/** Beside a `name`, an untyped constant is one too, and so is cut to a name's length. */
function withNamesRead(operands: readonly Expression[], build: Builder): readonly Expression[] {
  const isUntyped = ({ type }: Expression): boolean => type.kind === 'unknown';
  const typed = operands.filter((operand) => !isUntyped(operand));
  if (typed.length === 0 || typed.some(({ type }) => type.domain !== 'name')) return operands;
  const asName = (operand: Expression): Expression =>
    coerceWith(coerceWith(operand, TEXT, 'implicit', build), NAME, 'explicit', build);
  return operands.map((operand) => (isUntyped(operand) ? asName(operand) : operand));
}

export function compare(key: string, given: readonly Expression[], build: Builder): Expression {
  const operands = withNamesRead(given, build);
  const operator = key === 'in' || key === 'is not distinct from' ? '=' : key;
  const numbers = withNumbersRead(operands);
  const isWide = areCrowded(numbers) && !meetAtVariable(numbers, meetingType(numbers), build);
  const wide = isWide && compareCrowded(build, key, numbers);
  if (wide) return wide;
  const args = comparable(operator, operands, build).map((arg) => comparedAs(arg, operator, build.environment));
  return folded(call(key === 'in' && operands.length === 2 ? '=' : key, args, BOOLEAN));
}

/** Brings a value and the elements of an array to the type in which they are compared. */
export function comparableWithArray(
  operator: string,
  left: Expression,
  array: Expression,
  build: Builder,
): Expression[] {
  if (array.type.kind !== 'array') throw new ColonnadeError('42809', 'op ANY/ALL (array) requires array on right side');
  checkOperands(operator, left.type, array.type.element);
  const element: Expression = { kind: 'column', id: 0, name: 'element', type: array.type.element };
  const met = meetingType([left, element]);
  const type = met.kind === 'decimal' ? met : baseType(met);
  return [coerceWith(left, type, 'implicit', build), coerceWith(array, arrayOf(type), 'implicit', build)];
}
