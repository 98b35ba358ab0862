import {
  changed,
  type Expression,
  expressionsOf,
  inputsOf,
  mapExpressions,
  mapInputs,
  mapOperands,
  type Plan,
  type Subquery,
  subqueriesIn,
} from '@colonnade/sql';
import { memoized } from './memoized.ts';

export function hasSubquery(expression: Expression): boolean {
  return expression.kind === 'subquery' || (expression.kind === 'call' && expression.args.some(hasSubquery));
}

const NONE: readonly never[] = [];
/** Looking through a few terms again is much quicker than remembering the answer. */
const FEW_TERMS = 64;

const findSubqueries: (plan: Plan) => readonly Subquery[] = memoized((plan) =>
  expressionsOf(plan).filter(hasSubquery).flatMap(subqueriesIn),
);

/** What is left of `allowance` after an expression's terms. Negative if they are more, or one is a subquery. */
function afterTerms(allowance: number, expression: Expression): number {
  if (expression.kind !== 'call') return expression.kind === 'subquery' ? -1 : allowance - 1;
  let left = allowance - 1;
  for (const arg of expression.args) {
    if (left < 0) break;
    left = afterTerms(left, arg);
  }
  return left;
}

export function subqueriesOf(plan: Plan): readonly Subquery[] {
  if (plan.kind === 'values') return findSubqueries(plan);
  return expressionsOf(plan).reduce(afterTerms, FEW_TERMS) < 0 ? findSubqueries(plan) : NONE;
}

/** An operator's inputs, and the plans of its subqueries. */
export function childrenOf(plan: Plan): readonly Plan[] {
  const subqueries = subqueriesOf(plan);
  return subqueries.length === 0 ? inputsOf(plan) : [...inputsOf(plan), ...subqueries.map((subquery) => subquery.plan)];
}

export function mapSubqueries(plan: Plan, map: (subquery: Subquery) => Plan): Plan {
  if (subqueriesOf(plan).length === 0) return plan;
  const visit = (expression: Expression): Expression => {
    const mapped = mapOperands(expression, visit);
    return mapped.kind === 'subquery' ? changed(mapped, { plan: map(mapped) }) : mapped;
  };
  return mapExpressions(plan, visit);
}

export function mapChildren(plan: Plan, map: (child: Plan) => Plan): Plan {
  return mapInputs(
    mapSubqueries(plan, (subquery) => map(subquery.plan)),
    map,
  );
}

/** Maps every operator, each after its children. */
export function mapUpwards(plan: Plan, map: (operator: Plan) => Plan): Plan {
  const visit = (operator: Plan): Plan => map(mapChildren(operator, visit));
  return visit(plan);
}

/** Every operator, each before its children. */
export function operatorsIn(plan: Plan): Plan[] {
  const operators = [plan];
  for (const operator of operators) for (const child of childrenOf(operator)) operators.push(child);
  return operators;
}
