import { hasSegments } from '@colonnade/catalog';
import { type Column, type Expression, isStrict, type Plan } from '@colonnade/sql';
import { type ColumnSet, columnSet, outputsOf } from './columns.ts';
import { isCall } from './conditions.ts';

/** Whether the expression is NULL whenever all of `columns` are. */
export function propagatesNull(expression: Expression, columns: ColumnSet): boolean {
  if (expression.kind === 'column') return columns.has(expression.id);
  if (expression.kind !== 'call') return false;
  if (expression.name === 'in') return expression.args.slice(0, 1).some((arg) => propagatesNull(arg, columns));
  return isStrict(expression) && expression.args.some((arg) => propagatesNull(arg, columns));
}

/** Whether the condition cannot be true when all of `columns` are NULL. */
export function rejectsNulls(condition: Expression, columns: ColumnSet): boolean {
  if (isCall(condition, 'and')) return condition.args.some((arg) => rejectsNulls(arg, columns));
  if (isCall(condition, 'or')) return condition.args.every((arg) => rejectsNulls(arg, columns));
  const negated = isCall(condition, 'not') ? condition.args[0] : undefined;
  if (negated && isCall(negated, 'is null')) return negated.args.some((arg) => propagatesNull(arg, columns));
  return propagatesNull(condition, columns);
}

/** Whether a column of the plan is known to hold no NULL. */
export function isNeverNull(plan: Plan, column: Column): boolean {
  switch (plan.kind) {
    case 'scan': {
      const source = plan.sources[plan.columns.findIndex(({ id }) => id === column.id)];
      return hasSegments(plan.table) && plan.table.columns.some(({ id, notNull }) => id === source && notNull);
    }
    case 'filter':
      return rejectsNulls(plan.condition, columnSet([column])) || isNeverNull(plan.input, column);
    case 'project': {
      const expression = plan.items.find((item) => item.column.id === column.id)?.expression;
      return expression?.kind === 'column' && isNeverNull(plan.input, expression);
    }
    case 'join': {
      if (plan.type === 'full') return false;
      if (outputsOf(plan.left).has(column.id)) return isNeverNull(plan.left, column);
      return plan.type === 'inner' && isNeverNull(plan.right, column);
    }
    case 'aggregate':
      return !plan.sets && isNeverNull(plan.input, column);
    case 'sort':
    case 'barrier':
    case 'window':
      return isNeverNull(plan.input, column);
    default:
      return false;
  }
}
