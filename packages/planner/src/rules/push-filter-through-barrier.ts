import { present } from '@colonnade/protocol';
import { type Branch, type Column, type Expression, type Filter, inputsOf, type Plan } from '@colonnade/sql';
import { columnsIn, outputsOf } from '../analysis/columns.ts';
import { conjunctsOf, partition } from '../analysis/conditions.ts';
import { mayFail, mayLeak } from '../analysis/effects.ts';
import { filtered } from '../compose/operators.ts';

/** Only a test that cannot leak may run on the rows that a barrier leaves out. */
export function pushFilterThroughBarrier({ input, condition }: Filter): Plan | undefined {
  if (input.kind !== 'barrier') return undefined;
  const [below, above] = partition(
    conjunctsOf(condition),
    (test) =>
      !mayLeak(test) && columnsIn(test).every((column) => outputsOf(input).has(column.id) && isHarmless(input, column)),
  );
  return below.length === 0 ? undefined : filtered({ ...input, input: filtered(input.input, below) }, above);
}

/** A test that sinks takes its columns' definitions along, and one of those might fail on a row that is left out. */
function isHarmless(root: Plan, wanted: Column): boolean {
  const known = new Map<Plan, Set<number>>();
  const visit = (plan: Plan, { id }: Column): boolean => {
    const seen = known.get(plan) ?? new Set<number>();
    if (seen.has(id) || !outputsOf(plan).has(id)) return true;
    known.set(plan, seen.add(id));
    // The kernel would carry the test on into the CTE.
    if (plan.kind === 'reference') return false;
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
