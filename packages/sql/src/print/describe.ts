import { typeName } from '@colonnade/catalog';
import { quoteText } from '@colonnade/protocol';
import { aggregateDefinitionOf } from '../functions/aggregates/resolve.ts';
import { isOperatorName } from '../functions/signature.ts';
import { definitionOf } from '../functions/table.ts';
import { isNumber } from '../functions/types/categories.ts';
import { formatValue } from '../functions/values/text.ts';
import type { AggregateCall, Call, Expression, Literal } from '../plan/expression.ts';
import { clauses } from './select.ts';

const MAX_LISTED = 20;
const KEYWORDS = new Map([
  ['and', 'AND'],
  ['or', 'OR'],
  ['is not distinct from', 'IS NOT DISTINCT FROM'],
  ['~~', 'LIKE'],
]);

function describeLiteral({ type, value }: Literal): string {
  if (value === null || typeof value === 'boolean') return String(value).toUpperCase();
  const text = formatValue(value, type, 'UTC');
  return isNumber(type) ? text : quoteText(text);
}

function list(items: readonly Expression[]): string {
  const shown = items.slice(0, MAX_LISTED).map(describeExpression);
  return [...shown, ...(items.length > MAX_LISTED ? [`… ${items.length - MAX_LISTED} more`] : [])].join(', ');
}

function isInfix(expression: Expression): boolean {
  if (expression.kind !== 'call') return false;
  const { name } = definitionOf(expression);
  return isOperatorName(name) || KEYWORDS.has(name) || ['not', 'is null', 'in'].includes(name);
}

const operand = (expression: Expression): string =>
  isInfix(expression) ? `(${describeExpression(expression)})` : describeExpression(expression);

function describeCall(call: Call): string {
  const { name, zoned } = definitionOf(call);
  const args = zoned ? call.args.slice(0, -1) : call.args;
  const first = (): string => args.slice(0, 1).map(operand).join('');
  switch (name) {
    case 'cast':
    case 'cast in zone':
    case 'fit length':
      return `${first()}::${typeName(call.type)}`;
    case 'not':
      return `NOT ${first()}`;
    case 'is null':
      return `${first()} IS NULL`;
    case 'in':
      return `${first()} IN (${list(args.slice(1))})`;
    case 'array':
      return `ARRAY[${list(args)}]`;
    case 'case': {
      const word = (at: number): string => (at === args.length - 1 ? 'ELSE' : at % 2 === 0 ? 'WHEN' : 'THEN');
      return `CASE ${args.map((arg, at) => `${word(at)} ${describeExpression(arg)}`).join(' ')} END`;
    }
    default:
      if (!isInfix(call)) return `${name.replaceAll(' ', '_')}(${list(args)})`;
      return args.length === 1
        ? name + first()
        : args.map(operand).join(` ${KEYWORDS.get(name) ?? name.toUpperCase()} `);
  }
}

/** For people, in EXPLAIN. */
export function describeExpression(expression: Expression): string {
  switch (expression.kind) {
    case 'column':
      return expression.name;
    case 'literal':
      return describeLiteral(expression);
    case 'call':
      return describeCall(expression);
    case 'subquery':
      if (expression.mode === 'any') return `ANY (subquery: ${describeExpression(expression.test)})`;
      return `${expression.mode === 'scalar' ? '' : `${expression.mode.toUpperCase()} `}(subquery)`;
  }
}

export function describeAggregate(call: AggregateCall): string {
  const { withinGroup } = aggregateDefinitionOf(call);
  const keys = call.order.map((key) => key.column.name + (key.descending ? ' DESC' : ''));
  const order = keys.length > 0 && `ORDER BY ${keys.join(', ')}`;
  const args = call.name === 'count' && call.args.length === 0 ? '*' : list(call.args);
  return clauses(
    `${call.name}(${clauses(call.distinct && 'DISTINCT', args, !withinGroup && order)})`,
    withinGroup && `WITHIN GROUP (${order})`,
    call.filter && `FILTER (WHERE ${describeExpression(call.filter)})`,
  );
}
