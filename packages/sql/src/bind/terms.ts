import { fieldsKey, typeName } from '@colonnade/catalog';
import { collationOf, foldCall, isVolatile, withoutInertCollate } from '../functions/index.ts';
import { type Column, type Expression, implicitCollation, type Literal } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { changed, mapOperands, someTerm } from '../plan/traverse.ts';

type Test = (term: Expression) => boolean;

export function isOneOf(...sets: { has(column: Column): boolean }[]): Test {
  return (term) => term.kind === 'column' && sets.some((columns) => columns.has(term));
}

export function isVolatileCall(term: Expression): boolean {
  return term.kind === 'call' && (term.name === ONCE || isVolatile(term));
}

/** It cannot be computed twice, or moved into a subquery. */
export const isCostly = (value: Expression): boolean =>
  someTerm(value, (term) => term.kind === 'subquery' || isVolatileCall(term));

/** Changes the plans of an expression's subqueries. */
export function mapSubplans(expression: Expression, map: (plan: Plan) => Plan): Expression {
  const mapped = mapOperands(expression, (operand) => mapSubplans(operand, map));
  return mapped.kind === 'subquery' ? changed(mapped, { plan: map(mapped.plan) }) : mapped;
}

export function constantOf(expression: Expression): Literal | undefined {
  if (expression.kind !== 'call') return expression.kind === 'literal' ? expression : undefined;
  const args = expression.args.map(constantOf);
  return args.every((argument) => argument !== undefined) ? foldCall({ ...expression, args }) : undefined;
}

const keys = new WeakMap<Expression, string>();

/** Each binding of a subquery has columns of its own, so it is known by its source instead. */
export function identify<E extends Expression>(expression: E, key: string): E {
  keys.set(expression, key);
  return expression;
}

/** Equal for expressions that are the same but for spelling, as GROUP BY and DISTINCT ask. */
export function keyOf(written: Expression): string {
  const expression = withoutInertCollate(written);
  if (expression.kind === 'column') return `#${expression.id}`;
  const key = keys.get(expression) ?? newKey(expression);
  keys.set(expression, key);
  return key;
}

function newKey(expression: Exclude<Expression, Column>): string {
  const type =
    typeName(expression.type) + fieldsKey(expression.type) + (implicitCollation(collationOf(expression.type)) ?? '');
  if (expression.kind === 'literal') {
    if (Object.is(expression.value, -0)) return `${type} -0`;
    return `${type} ${expression.value === null ? 'null' : JSON.stringify(expression.padded ?? String(expression.value))}`;
  }
  if (expression.kind === 'call') return `${type} ${expression.name}(${expression.args.map(keyOf)})`;
  throw new Error('a subquery was bound without a key');
}

export const ONCE = 'evaluate once';

/** The arguments of functions whose bodies have been put in the place of their calls. */
export const inlinedArguments = new WeakSet<Expression>();
