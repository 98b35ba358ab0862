import { type Column, type ColumnMaker, type Plan, wholeField } from '@colonnade/sql';
import { columnSet, operatorReads } from '../analysis/columns.ts';
import { type Item, passOn } from '../compose/operators.ts';

/**
 * `extract` gives a decimal. The kernel knows how few values an hour or a month has only as an integer, and then finds
 * a group in an array. So the groups are integers, and are converted afterwards.
 */
export function groupByWholeFields(plan: Plan, newColumn: ColumnMaker): Plan {
  if (plan.kind !== 'aggregate' || plan.sets || plan.input.kind !== 'project') return plan;
  const [groups, read] = [columnSet(plan.groups), columnSet(operatorReads({ ...plan, groups: [] }))];
  const wholes = new Map<number, Column>();
  const items = plan.input.items.map((item): Item => {
    const { column, expression } = item;
    const whole = expression.kind === 'call' && groups.has(column.id) && !read.has(column.id) && wholeField(expression);
    if (!whole) return item;
    const field = newColumn(column.name, whole.type);
    wholes.set(column.id, field);
    return { column: field, expression: whole };
  });
  if (wholes.size === 0) return plan;
  const converted = plan.groups.map((column): Item => {
    const field = wholes.get(column.id);
    return { column, expression: field ? { kind: 'call', name: 'cast', args: [field], type: column.type } : column };
  });
  return {
    kind: 'project',
    input: { ...plan, input: { ...plan.input, items }, groups: plan.groups.map((one) => wholes.get(one.id) ?? one) },
    items: [...converted, ...plan.aggregates.map(({ column }) => passOn(column))],
  };
}
