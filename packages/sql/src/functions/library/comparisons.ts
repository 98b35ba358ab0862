import type { SqlType, Value } from '@colonnade/catalog';
import type { Call } from '../../plan/expression.ts';
import { elementsSql, isShapedSql, orderSql } from '../array-sql.ts';
import { argumentType, type Definition, type Template } from '../definition.ts';
import { useOf } from '../types/keys.ts';
import { compareTyped } from '../values/order.ts';
import { construct } from './logic.ts';

const ORDERS: Readonly<Record<string, (order: number) => boolean>> = {
  '=': (order) => order === 0,
  '<>': (order) => order !== 0,
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

export const COMPARISON_OPERATORS = Object.keys(ORDERS);

function same(call: Call, a: Value, b: Value): boolean {
  return a === null || b === null ? a === b : compareTyped(a, b, argumentType(call, 0)) === 0;
}

function isMember(call: Call, operand: Value, ...list: Value[]): Value {
  if (operand === null) return null;
  return list.some((item) => same(call, operand, item)) || (list.includes(null) ? null : false);
}

/** `operator ANY (array)` and its ALL, where `test` compares `@1` with the element `e`. */
export function quantified(operator: string, test: string): Definition[] {
  return ['any', 'all'].map((quantifier) =>
    construct(`${operator} ${quantifier}`, `($1 ${operator} ${quantifier.toUpperCase()} ($2))`, {
      takesNull: true,
      safe: operator in ORDERS,
      kernel: `pg_${quantifier}(list_transform(${elementsSql('$2')}, lambda e: ${test}))`,
      postgres: operator === (quantifier === 'any' ? '=' : '<>') ? 'same' : undefined,
    }),
  );
}

function comparisonSql(operator: string, type: SqlType): Template {
  const plain = `($1 ${operator} $2)`;
  if (type.kind !== 'array' || useOf(operator) === 'equality') return plain;
  const shaped = `${orderSql('$1', type)} ${operator} ${orderSql('$2', type)}`;
  return `(CASE WHEN ${isShapedSql('$1', '$2')} THEN ${shaped} ELSE ${plain} END)`;
}

export const COMPARISONS: readonly Definition[] = [
  ...Object.entries(ORDERS).flatMap(([operator, holds]) => [
    construct(operator, `($1 ${operator} $2)`, {
      kernel: (call) => comparisonSql(operator, argumentType(call, 0)),
      fold: (call, a, b) => holds(compareTyped(a, b, argumentType(call, 0))),
      postgres: operator === '=' || operator === '<>' ? 'same' : 'collated',
      clickhouse: 'comparison',
    }),
    construct(`exact ${operator}`, `($1 ${operator} $2)`, {
      kernel: `(pg_numeric_compare($1, $2) ${operator} 0)`,
      postgres: 'same',
    }),
    ...quantified(operator, `@1 ${operator} e`),
  ]),
  construct('is not distinct from', '($1 IS NOT DISTINCT FROM $2)', { takesNull: true, fold: same, postgres: 'same' }),
  construct('in', '($1 IN ($2*))', { takesNull: true, fold: isMember, postgres: 'same', clickhouse: 'membership' }),
];
