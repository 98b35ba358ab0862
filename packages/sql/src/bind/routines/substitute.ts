// A body is bound over columns that stand for its computed arguments, which then take their places.
import { BOOLEAN } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { call } from '../../functions/constructors.ts';
import { FALSE, isNull, literal } from '../../functions/index.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { mapExpressions, mapInputs, mapOperands, someTerm, someTermOfPlan } from '../../plan/traverse.ts';
import { evaluateOnce } from '../evaluate-once.ts';
import { type Scope, spend } from '../scope.ts';
import { identify, inlinedArguments, isCostly, isVolatileCall, keyOf } from '../terms.ts';

export interface StandIns {
  readonly args: readonly Expression[];
  readonly values: Map<Column, Expression>;
}

export function standIns(given: readonly Expression[], { context }: Scope): StandIns {
  const values = new Map<Column, Expression>();
  const args = given.map((arg) => {
    if (arg.kind === 'literal') return { ...arg, onTyped: undefined };
    if (arg.kind === 'column') return arg;
    const column = context.newColumn('argument', arg.type);
    values.set(column, arg);
    inlinedArguments.add(arg);
    return column;
  });
  return { args, values };
}

function count(expression: Expression, test: (term: Expression) => boolean): number {
  let found = 0;
  someTerm(expression, (term) => {
    found += Number(test(term));
    return false;
  });
  return found;
}

export function substitute(body: Expression, values: ReadonlyMap<Column, Expression>, scope: Scope): Expression {
  const marked = [...values].filter(([column, value]) => {
    const isIt = (term: Expression): boolean => term === column;
    if (!isCostly(value)) return false;
    return (
      count(body, isIt) !== 1 || someTerm(body, (term) => term.kind === 'subquery' && someTermOfPlan(term.plan, isIt))
    );
  });
  const direct = new Map([...values].filter(([column]) => !marked.some(([own]) => own === column)));
  const result = replacer(direct, scope).term(body);
  if (marked.length === 0) return result;
  const markers = marked.map(([column, value]) => isNull(evaluateOnce(column, value)));
  return call('case', [call('and', [FALSE, ...markers], BOOLEAN), literal(result.type, null), result], result.type);
}

export function replacer(
  values: ReadonlyMap<Column, Expression>,
  scope: Scope,
): { term(term: Expression): Expression; plan(plan: Plan): Plan } {
  const sizes = new Map([...values].map(([column, value]) => [column, count(value, () => true)]));
  const plan = (own: Plan): Plan => mapExpressions(mapInputs(own, plan), term);
  const term = (own: Expression): Expression => {
    if (own.kind === 'column') {
      spend(scope, 'expansion', sizes.get(own) ?? 0);
      return values.get(own) ?? own;
    }
    const mapped = mapOperands(own, term);
    return mapped.kind === 'subquery' ? identify({ ...mapped, plan: plan(mapped.plan) }, keyOf(own)) : mapped;
  };
  return { term, plan };
}

/** A subquery is computed once for all the rows that give it the same values, and a function once for each. */
export function refuseVolatileQuery(name: string, plan: Plan): void {
  if (someTermOfPlan(plan, isVolatileCall))
    throw unsupported(`a volatile call within a query of function ${name}, where that is called for each row,`);
}
