import { type Branch, type Column, inputsOf, type Plan } from '@colonnade/sql';
import { columnsIn, outputsOf } from './columns.ts';
import { mayFail } from './effects.ts';

/** Whether a test of the column may be pushed down as far as it goes, with no risk of an error on the rows there. */
export function isComputedSafely(plan: Plan, column: Column): boolean {
  const inMembers = (members: readonly Branch[], columns: readonly Column[]): boolean => {
    const position = columns.findIndex(({ id }) => id === column.id);
    return members.every((member) => isComputedSafely(member.plan, member.columns[position] ?? column));
  };
  switch (plan.kind) {
    case 'project': {
      const expression = plan.items.find((item) => item.column.id === column.id)?.expression ?? column;
      return !mayFail(expression) && columnsIn(expression).every((source) => isComputedSafely(plan.input, source));
    }
    case 'union':
    case 'choice':
      return inMembers(plan.members, plan.columns);
    case 'setOperation':
      return inMembers([plan.left, plan.right], plan.columns);
    default:
      return inputsOf(plan).every((input) => !outputsOf(input).has(column.id) || isComputedSafely(input, column));
  }
}
