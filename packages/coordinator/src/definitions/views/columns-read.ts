import {
  type Branch,
  type Column,
  type Expression,
  expressionsOf,
  inputsOf,
  operandsOf,
  type Plan,
} from '@colonnade/sql';

/** The table columns that a bound query mentions, each as `table id.column id`. */
export function columnsRead(query: Branch): Set<string> {
  const scanned = new Map<number, string>();
  const mentioned = new Set<number>();
  const visitExpression = (expression: Expression): void => {
    if (expression.kind === 'column') mentioned.add(expression.id);
    if (expression.kind === 'subquery') visitPlan(expression.plan);
    if ('column' in expression) mentioned.add(expression.column.id);
    operandsOf(expression).forEach(visitExpression);
  };
  const visitPlan = (plan: Plan): void => {
    if (plan.kind === 'scan')
      for (const [at, { id }] of plan.columns.entries()) scanned.set(id, `${plan.table.id}.${plan.sources[at]}`);
    [...expressionsOf(plan), ...keysOf(plan)].forEach(visitExpression);
    inputsOf(plan).forEach(visitPlan);
  };
  visitPlan(query.plan);
  query.columns.forEach(visitExpression);
  return new Set([...scanned].filter(([id]) => mentioned.has(id)).map(([, name]) => name));
}

function keysOf(plan: Plan): readonly Column[] {
  const sorted = (keys: readonly { readonly column: Column }[]): Column[] => keys.map(({ column }) => column);
  switch (plan.kind) {
    case 'aggregate':
      return [...plan.groups, ...plan.aggregates.flatMap(({ call }) => sorted(call.order))];
    case 'window':
      return [...plan.partition, ...sorted(plan.order)];
    case 'sort':
      return sorted(plan.keys);
    case 'union':
    case 'choice':
      return plan.members.flatMap(({ columns }) => columns);
    case 'setOperation':
      return [...plan.left.columns, ...plan.right.columns];
    case 'with':
      return plan.definition.columns;
    case 'recursion':
      return [...plan.anchor.columns, ...plan.step.columns];
    default:
      return [];
  }
}
