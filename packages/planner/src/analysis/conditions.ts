import { typeName } from '@colonnade/catalog';
import type { Call, Expression, Join, Literal } from '@colonnade/sql';
import { type ColumnSet, columnsIn, outputsOf, readsAny, readsOnly } from './columns.ts';
import { isMovable } from './effects.ts';
import { memoized } from './memoized.ts';

export function isCall<Name extends string>(expression: Expression, name: Name): expression is Call & { name: Name } {
  return expression.kind === 'call' && expression.name === name;
}

export const isTrue = (expression: Expression): boolean => expression.kind === 'literal' && expression.value === true;

export function conjunctsOf(condition: Expression): Expression[] {
  if (isCall(condition, 'and')) {
    const isFlat = condition.args.every((arg) => !isCall(arg, 'and') && !isTrue(arg));
    return isFlat ? [...condition.args] : condition.args.flatMap(conjunctsOf);
  }
  return isTrue(condition) ? [] : [condition];
}

export function disjunctsOf(condition: Expression): Expression[] {
  return isCall(condition, 'or') ? condition.args.flatMap(disjunctsOf) : [condition];
}

/** Those items that pass the test, and the rest. */
export function partition<T>(items: readonly T[], test: (item: T) => boolean): [T[], T[]] {
  const parts: [T[], T[]] = [[], []];
  for (const item of items) parts[test(item) ? 0 : 1].push(item);
  return parts;
}

let subqueries = 0;

/** Equal for expressions that are written alike. No two subqueries are. */
export const signatureOf: (expression: Expression) => string = memoized((expression) => {
  switch (expression.kind) {
    case 'column':
      return `#${expression.id}`;
    case 'literal': {
      const value = Object.is(expression.value, -0) ? '-0' : expression.value;
      return `${typeof value === 'string' ? JSON.stringify(value) : value}:${typeName(expression.type)}`;
    }
    case 'call':
      return `${expression.name}(${expression.args.map(signatureOf).join()}):${typeName(expression.type)}`;
    case 'subquery':
      return `?${++subqueries}`;
  }
});

/** `left = right`, or with `nullsMatch`, IS NOT DISTINCT FROM. */
export interface Equality {
  readonly left: Expression;
  readonly right: Expression;
  readonly nullsMatch: boolean;
}

export function equalityOf(condition: Expression): Equality | undefined {
  const nullsMatch = isCall(condition, 'is not distinct from');
  if (!nullsMatch && !isCall(condition, '=')) return undefined;
  const [left, right] = condition.args;
  if (!left || !right || !isMovable(condition)) return undefined;
  return { left, right, nullsMatch };
}

/** The condition as an equality whose left reads just some of `columns`, and whose right reads others. */
export function equalityAcross(condition: Expression, columns: ColumnSet): Equality | undefined {
  const equality = equalityOf(condition);
  if (!equality) return undefined;
  return [equality, { ...equality, left: equality.right, right: equality.left }].find(
    ({ left, right }) =>
      columnsIn(left).length > 0 &&
      readsOnly(left, columns) &&
      columnsIn(right).length > 0 &&
      !readsAny(right, columns),
  );
}

export const joinKeys: (join: Join) => readonly Equality[] = memoized((join) =>
  conjunctsOf(join.condition)
    .flatMap((conjunct) => equalityAcross(conjunct, outputsOf(join.left)) ?? [])
    .filter((key) => readsOnly(key.right, outputsOf(join.right))),
);

export type Comparator = '=' | '<>' | '<' | '<=' | '>' | '>=';

const MIRRORED = new Map<string, Comparator>([
  ['=', '='],
  ['<>', '<>'],
  ['<', '>'],
  ['<=', '>='],
  ['>', '<'],
  ['>=', '<='],
]);

export interface Comparison {
  readonly operand: Expression;
  readonly comparator: Comparator;
  readonly constant: Literal;
}

/** The condition as a comparison with a constant on the right. */
export function comparisonOf(condition: Expression): Comparison | undefined {
  if (condition.kind !== 'call') return undefined;
  const mirrored = MIRRORED.get(condition.name);
  const [left, right] = condition.args;
  if (!mirrored || !left || !right) return undefined;
  if (right.kind === 'literal') return { operand: left, comparator: condition.name as Comparator, constant: right };
  return left.kind === 'literal' ? { operand: right, comparator: mirrored, constant: left } : undefined;
}

/** The condition as `operand IN (constants)`. */
export function listOf(condition: Expression): { operand: Expression; constants: Literal[] } | undefined {
  if (!isCall(condition, 'in')) return undefined;
  const [operand, ...constants] = condition.args;
  return operand && constants.every((item) => item.kind === 'literal') ? { operand, constants } : undefined;
}
