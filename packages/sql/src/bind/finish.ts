import { checkLimit, overLimit } from '../limits.ts';
import type { Column } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import { expressionsOf, inputsOf, mapExpressions, mapInputs, subqueriesIn } from '../plan/traverse.ts';
import type { BindContext } from './context.ts';
import { computeMarked } from './evaluate-once.ts';
import { type Binding, type Scope, statementScope } from './scope.ts';
import { mapSubplans } from './terms.ts';

/** Binds a whole statement, then settles what could not be known until its end. */
export function bindStatement(text: string, context: BindContext, bind: (scope: Scope) => Branch): Branch {
  try {
    const scope = statementScope(text, context);
    const { plan, columns } = bind(scope);
    const finished = finish(plan, scope.binding);
    checkDepth(finished, 1);
    return { plan: finished, columns };
  } catch (error) {
    // The depth of views and CTEs within each other is known only once they are bound.
    throw error instanceof RangeError && error.message.includes('call stack') ? overLimit('planDepth') : error;
  }
}

function finish(root: Plan, binding: Binding): Plan {
  const inlined = new Map<number, Branch>();
  const visit = (plan: Plan): Plan => {
    if (plan.kind === 'with' && !binding.ctes.get(plan.id)?.shared) {
      inlined.set(plan.id, plan.definition);
      return visit(plan.input);
    }
    const definition = plan.kind === 'reference' && inlined.get(plan.id);
    if (definition) {
      const items = plan.columns.map((column, index) => ({ column, expression: definition.columns[index] as Column }));
      return { kind: 'project', input: visit(definition.plan), items };
    }
    return computeMarked(mapExpressions(mapInputs(plan, visit), (expression) => mapSubplans(expression, visit)));
  };
  return visit(root);
}

function checkDepth(plan: Plan, depth: number): void {
  checkLimit('planDepth', depth);
  const subqueries = expressionsOf(plan).flatMap(subqueriesIn);
  for (const below of [...inputsOf(plan), ...subqueries.map((subquery) => subquery.plan)]) checkDepth(below, depth + 1);
}
