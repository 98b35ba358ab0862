import { checkLimit } from '../limits.ts';
import type { Column } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import { mapExpressions, mapInputs } from '../plan/traverse.ts';
import { byCollations } from './by-collations.ts';
import { computeMarked } from './evaluate-once.ts';
import type { Scope } from './scope.ts';
import { mapSubplans } from './terms.ts';

/** Binds a whole statement, then settles what could not be known until its end: which CTEs to inline, and its depth. */
export function bindWhole<B extends Branch>(scope: Scope, bind: (scope: Scope) => B): B {
  const inlined = new Map<number, Branch>();
  const finish = (plan: Plan, depth: number): Plan => {
    checkLimit('planDepth', depth);
    if (plan.kind === 'with' && !scope.binding.ctes.get(plan.id)?.shared) {
      inlined.set(plan.id, plan.definition);
      return finish(plan.input, depth);
    }
    const below = (input: Plan): Plan => finish(input, depth + 1);
    const definition = plan.kind === 'reference' && inlined.get(plan.id);
    if (definition) {
      const items = plan.columns.map((column, index) => ({ column, expression: definition.columns[index] as Column }));
      return { kind: 'project', input: below(definition.plan), items };
    }
    const own = computeMarked(mapExpressions(mapInputs(plan, below), (expression) => mapSubplans(expression, below)));
    return byCollations(own, scope.context);
  };
  const bound = bind(scope);
  return { ...bound, plan: finish(bound.plan, 1) };
}
