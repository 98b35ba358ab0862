import { type Aggregate, and, type Column, columnsOf, type Expression, type Join, type Plan } from '@colonnade/sql';
import { uniqueColumns } from '../analysis/columns.ts';
import { hasOneSpelling } from '../analysis/groups.ts';

export interface Item {
  readonly column: Column;
  readonly expression: Expression;
}

export const passOn = (column: Column): Item => ({ column, expression: column });

export const passesOn = ({ column, expression }: Item): boolean =>
  expression.kind === 'column' && expression.id === column.id;

export function filtered(input: Plan, conjuncts: readonly Expression[]): Plan {
  return conjuncts.length === 0 ? input : { kind: 'filter', input, condition: and(conjuncts) };
}

export function projected(input: Plan, items: readonly Item[]): Plan {
  const columns = columnsOf(input);
  const same = items.length === columns.length && items.every((item, at) => item.column.id === columns[at]?.id);
  return same && items.every(passesOn) ? input : { kind: 'project', input, items };
}

export function picked(input: Plan, columns: readonly Column[]): Plan {
  return projected(input, uniqueColumns(columns).map(passOn));
}

/** The input's columns, and those of `items` that it lacks. */
export function extended(input: Plan, items: readonly Item[]): Plan {
  const added = items.filter((item) => !passesOn(item));
  return added.length === 0 ? input : { kind: 'project', input, items: [...columnsOf(input).map(passOn), ...added] };
}

/** Gives each of `from` under the name that `to` has at its position. */
export function renaming(from: readonly Column[], to: readonly Column[]): Item[] {
  return to.map((column, at) => ({ column, expression: from[at] ?? column }));
}

export function joined(type: Join['type'], left: Plan, right: Plan, conjuncts: readonly Expression[]): Join {
  return { kind: 'join', type, left, right, condition: and(conjuncts), lateral: false };
}

/** All the rows of plans that each give `columns`. */
export function concatenated(plans: readonly Plan[], columns: readonly Column[]): Plan {
  const [only] = plans;
  if (only && plans.length === 1) return only;
  return { kind: 'union', columns, members: plans.map((plan) => ({ plan, columns })) };
}

export const noRows = (columns: readonly Column[]): Plan => ({ kind: 'values', columns, rows: [] });

export const hasNoRows = (plan: Plan): boolean => plan.kind === 'values' && plan.rows.length === 0;

export function distinctRows(input: Plan, groups: readonly Column[]): Aggregate {
  return { kind: 'aggregate', input, groups: uniqueColumns(groups), aggregates: [] };
}

/** An aggregate that each site runs on its own rows: what reads it does not mind a group that comes more than once. */
export interface PartialAggregate extends Aggregate {
  readonly partial: true;
}

export const partially = (aggregate: Aggregate): PartialAggregate => ({ ...aggregate, partial: true });

export const isPartial = (aggregate: Aggregate): boolean => 'partial' in aggregate;

/** The rows with each site's repeats dropped, if equal ones cannot be told apart. */
export function withoutRepeats(plan: Plan): Plan | undefined {
  const columns = columnsOf(plan);
  return columns.length > 0 && columns.every(hasOneSpelling) ? partially(distinctRows(plan, columns)) : undefined;
}
