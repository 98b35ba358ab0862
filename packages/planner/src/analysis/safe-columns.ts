import { present } from '@colonnade/protocol';
import { type Branch, type Column, type Expression, inputsOf, type Plan } from '@colonnade/sql';
import { columnsIn, outputsOf } from './columns.ts';
import { mayFail } from './effects.ts';

/**
 * Whether a test of the column may be pushed down as far as it goes. It takes the column's definition along, which might
 * fail on the rows there. `ctes` is the answer for a column that is read from a CTE.
 */
export function isComputedSafely(root: Plan, wanted: Column, { ctes } = { ctes: true }): boolean {
  // Nested subqueries can lead to one column by exponentially many paths.
  const known = new Map<Plan, Set<number>>();
  const visit = (plan: Plan, { id }: Column): boolean => {
    const seen = known.get(plan) ?? new Set<number>();
    if (seen.has(id) || !outputsOf(plan).has(id)) return true;
    known.set(plan, seen.add(id));
    if (plan.kind === 'reference') return ctes;
    return sourcesOf(plan, id).every(
      ([input, source]) => !mayFail(source) && columnsIn(source).every((column) => visit(input, column)),
    );
  };
  return visit(root, wanted);
}

/** What a column of an operator is, in terms of each input. */
function sourcesOf(plan: Plan, id: number): [Plan, Expression][] {
  const inBranches = (columns: readonly Column[], branches: readonly Branch[]): [Plan, Expression][] => {
    const position = columns.findIndex((column) => column.id === id);
    return branches.map((branch) => [branch.plan, present(branch.columns[position])]);
  };
  switch (plan.kind) {
    case 'project':
      return [[plan.input, present(plan.items.find(({ column }) => column.id === id)).expression]];
    case 'union':
    case 'choice':
      return inBranches(plan.columns, plan.members);
    case 'setOperation':
      return inBranches(plan.columns, [plan.left, plan.right]);
    case 'recursion':
      return inBranches(plan.columns, [plan.anchor, plan.step]);
    default:
      return inputsOf(plan).map((input) => [input, present(outputsOf(plan).get(id))]);
  }
}
