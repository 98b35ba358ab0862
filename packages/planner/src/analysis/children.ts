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

export const subqueriesOf: (plan: Plan) => readonly Subquery[] = memoized((plan) =>
  expressionsOf(plan).filter(hasSubquery).flatMap(subqueriesIn),
);

/** An operator's inputs, and the plans of its subqueries. */
export const childrenOf: (plan: Plan) => readonly Plan[] = memoized((plan) => [
  ...inputsOf(plan),
  ...subqueriesOf(plan).map((subquery) => subquery.plan),
]);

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
  return map(mapChildren(plan, (child) => mapUpwards(child, map)));
}

/** Every operator, each before its children. */
export function operatorsIn(plan: Plan): Plan[] {
  const operators = [plan];
  for (const operator of operators) for (const child of childrenOf(operator)) operators.push(child);
  return operators;
}
