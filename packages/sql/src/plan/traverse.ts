import type { SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { AggregateCall, Column, Expression, FrameBound, Subquery } from './expression.ts';
import type { Branch, Plan } from './plan.ts';

export function columnsOf(plan: Plan): readonly Column[] {
  switch (plan.kind) {
    case 'filter':
    case 'sort':
    case 'barrier':
    case 'with':
      return columnsOf(plan.input);
    case 'project':
      return plan.items.map((item) => item.column);
    case 'join':
      if (plan.type === 'semi' || plan.type === 'anti') return columnsOf(plan.left);
      return [...columnsOf(plan.left), ...columnsOf(plan.right)];
    case 'aggregate':
      return [...plan.groups, ...plan.aggregates.map((item) => item.column)];
    case 'window':
      return [...columnsOf(plan.input), ...plan.functions.map((item) => item.column)];
    case 'generate':
      return plan.ordinality ? [...plan.columns, plan.ordinality] : plan.columns;
    default:
      return plan.columns;
  }
}

/** Whether its rows are those of set-returning calls, at most filtered and projected. */
export function readsOnlySets(plan: Plan): boolean {
  return plan.kind === 'filter' || plan.kind === 'project' ? readsOnlySets(plan.input) : plan.kind === 'generate';
}

/** Maps a list, and gives the same list back if nothing changed, so that a fixed point shows as identity. */
export function mapList<T>(list: readonly T[], map: (item: T) => T): readonly T[] {
  let mapped: T[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const item = map(list[index] as T);
    if (item !== list[index]) mapped ??= list.slice(0, index);
    mapped?.push(item);
  }
  return mapped ?? list;
}

/** A copy with `changes`, or the same object if they change nothing. */
export function changed<T extends object>(node: T, changes: Partial<T>): T {
  for (const key in changes) if (node[key] !== changes[key]) return { ...node, ...changes };
  return node;
}

/** Maps an operator's inputs, which do not include the plans of its subqueries. */
export function mapInputs(plan: Plan, map: (input: Plan) => Plan): Plan {
  const branch = <B extends Branch>(input: B): B => changed(input, { plan: map(input.plan) } as Partial<B>);
  switch (plan.kind) {
    case 'scan':
    case 'provided':
    case 'receive':
    case 'values':
    case 'generate':
    case 'reference':
      return plan;
    case 'filter':
    case 'project':
    case 'aggregate':
    case 'window':
    case 'sort':
    case 'barrier':
      return changed(plan, { input: map(plan.input) });
    case 'join':
      return changed(plan, { left: map(plan.left), right: map(plan.right) });
    case 'union':
      return changed(plan, { members: mapList(plan.members, branch) });
    case 'choice':
      return changed(plan, { members: mapList(plan.members, branch) });
    case 'setOperation':
      return changed(plan, { left: branch(plan.left), right: branch(plan.right) });
    case 'with':
      return changed(plan, { definition: branch(plan.definition), input: map(plan.input) });
    case 'recursion':
      return changed(plan, { anchor: branch(plan.anchor), step: branch(plan.step) });
  }
}

/** Maps the expressions that an operator evaluates. Groups, sort keys and a member's constraint are not among them. */
export function mapExpressions(plan: Plan, map: (expression: Expression) => Expression): Plan {
  const call = (aggregate: AggregateCall): AggregateCall =>
    changed(aggregate, { args: mapList(aggregate.args, map), filter: aggregate.filter && map(aggregate.filter) });
  const bound = (end: FrameBound): FrameBound => ('offset' in end ? changed(end, { offset: map(end.offset) }) : end);
  switch (plan.kind) {
    case 'values':
      return changed(plan, { rows: mapList(plan.rows, (row) => mapList(row, map)) });
    case 'generate':
      return changed(plan, { calls: mapList(plan.calls, (item) => changed(item, { args: mapList(item.args, map) })) });
    case 'filter':
    case 'join':
      return changed(plan, { condition: map(plan.condition) });
    case 'project':
      return changed(plan, {
        items: mapList(plan.items, (item) => changed(item, { expression: map(item.expression) })),
      });
    case 'aggregate':
      return changed(plan, {
        aggregates: mapList(plan.aggregates, (item) => changed(item, { call: call(item.call) })),
      });
    case 'window':
      return changed(plan, {
        functions: mapList(plan.functions, (item) =>
          changed(item, {
            call: call(item.call),
            frame: item.frame && changed(item.frame, { start: bound(item.frame.start), end: bound(item.frame.end) }),
          }),
        ),
      });
    default:
      return plan;
  }
}

/** Maps the operands of an expression, which do not include a subquery's plan. */
export function mapOperands(expression: Expression, map: (operand: Expression) => Expression): Expression {
  if (expression.kind === 'call') return changed(expression, { args: mapList(expression.args, map) });
  if (expression.kind === 'subquery' && expression.mode === 'any') {
    return changed(expression, { test: map(expression.test) });
  }
  return expression;
}

function visited<Parent, Child>(
  parent: Parent,
  mapper: (parent: Parent, map: (child: Child) => Child) => unknown,
): Child[] {
  const children: Child[] = [];
  mapper(parent, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

// Planning asks for these thousands of times, so the commonest kinds are answered at once.
export function inputsOf(plan: Plan): Plan[] {
  const { kind } = plan;
  if (kind === 'filter' || kind === 'project' || kind === 'aggregate' || kind === 'sort') return [plan.input];
  return kind === 'join' ? [plan.left, plan.right] : kind === 'scan' ? [] : visited(plan, mapInputs);
}

export function expressionsOf(plan: Plan): Expression[] {
  const { kind } = plan;
  if (kind === 'filter' || kind === 'join') return [plan.condition];
  if (kind === 'project') return plan.items.map((item) => item.expression);
  return kind === 'scan' || kind === 'receive' ? [] : visited(plan, mapExpressions);
}

export function operandsOf(expression: Expression): Expression[] {
  return expression.kind === 'call' ? [...expression.args] : visited(expression, mapOperands);
}

export function subqueriesIn(expression: Expression): Subquery[] {
  const below = operandsOf(expression).flatMap(subqueriesIn);
  return expression.kind === 'subquery' ? [expression, ...below] : below;
}

/** Looks into the plans of subqueries too. */
export function someTerm(expression: Expression, test: (term: Expression) => boolean): boolean {
  if (test(expression) || operandsOf(expression).some((operand) => someTerm(operand, test))) return true;
  return expression.kind === 'subquery' && someTermOfPlan(expression.plan, test);
}

export function someTermOfPlan(plan: Plan, test: (term: Expression) => boolean): boolean {
  return (
    expressionsOf(plan).some((expression) => someTerm(expression, test)) ||
    inputsOf(plan).some((input) => someTermOfPlan(input, test))
  );
}

export function positionOf({ columns }: { readonly columns: readonly Column[] }, column: number): number {
  const position = columns.findIndex(({ id }) => id === column);
  return present(position < 0 ? undefined : position, `column ${column} of a plan`);
}

export function typesOf({ columns }: { readonly columns: readonly { readonly type: SqlType }[] }): SqlType[] {
  return columns.map(({ type }) => type);
}
