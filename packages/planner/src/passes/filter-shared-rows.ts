import { and, type Column, type Expression, or, type Plan, type Reference, type With } from '@colonnade/sql';
import { childrenOf, mapUpwards } from '../analysis/children.ts';
import { columnsIn } from '../analysis/columns.ts';
import { conjunctsOf, signatureOf } from '../analysis/conditions.ts';
import { isMovable, isVolatilePlan, mayFail } from '../analysis/effects.ts';
import { isComputedSafely } from '../analysis/safe-columns.ts';
import { filtered, renaming } from '../compose/operators.ts';
import { definitionsOf, substitute } from '../compose/substitute.ts';
import type { Planning } from '../planning.ts';
import { rewrite } from '../rules/rewrite.ts';

/**
 * A CTE need not have the rows that none of its readers wants. Where each of them tests some column, the CTE keeps the
 * rows that pass any of those tests. Readers keep their own.
 */
export function filterSharedRows(plan: Plan, planning: Planning): Plan {
  // A CTE's readers are in the CTEs below it too, which therefore get their filters first.
  return mapUpwards(plan, (operator) => (operator.kind === 'with' ? filterDefinition(operator, planning) : operator));
}

function filterDefinition(cte: With, planning: Planning): With {
  const { plan, columns } = cte.definition;
  if (isVolatilePlan(plan)) return cte;
  const readers = readersIn(cte.input, cte);
  const wanted = columns.flatMap((column) => {
    const tests = readers.map((conjuncts) => conjuncts.filter((test) => readsJust(test, column)));
    if (readers.length === 0 || tests.some((own) => own.length === 0) || !isComputedSafely(plan, column)) return [];
    const alternatives = new Map(tests.map((own) => and(own)).map((test) => [signatureOf(test), test]));
    return or([...alternatives.values()]);
  });
  if (wanted.length === 0) return cte;
  return { ...cte, definition: { plan: rewrite(filtered(plan, wanted), planning), columns } };
}

const readsJust = (test: Expression, { id }: Column): boolean =>
  columnsIn(test).length === 1 && columnsIn(test)[0]?.id === id;

/** For each reference, the tests that its rows must pass, over the columns of the definition. */
function readersIn(plan: Plan, cte: With): Expression[][] {
  const isReader = (operator: Plan): operator is Reference => operator.kind === 'reference' && operator.id === cte.id;
  if (isReader(plan)) return [[]];
  if (plan.kind !== 'filter' || !isReader(plan.input))
    return childrenOf(plan).flatMap((child) => readersIn(child, cte));
  const names = definitionsOf(renaming(cte.definition.columns, plan.input.columns));
  const own = conjunctsOf(plan.condition).filter((test) => isMovable(test) && !mayFail(test));
  const inSubqueries = childrenOf(plan).filter((child) => child !== plan.input);
  return [own.map((test) => substitute(test, names)), ...inSubqueries.flatMap((child) => readersIn(child, cte))];
}
