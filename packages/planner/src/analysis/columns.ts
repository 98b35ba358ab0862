import { type Column, columnsOf, type Expression, expressionsOf, inputsOf, type Plan } from '@colonnade/sql';
import { childrenOf } from './children.ts';
import { memoized } from './memoized.ts';

/** By id. */
export type ColumnSet = ReadonlyMap<number, Column>;

export function columnSet(columns: Iterable<Column>): ColumnSet {
  const set = new Map<number, Column>();
  for (const column of columns) set.set(column.id, column);
  return set;
}

export const uniqueColumns = (columns: Iterable<Column>): Column[] => [...columnSet(columns).values()];

export const outputsOf: (plan: Plan) => ColumnSet = memoized((plan) =>
  plan.kind === 'filter' || plan.kind === 'sort' ? outputsOf(plan.input) : columnSet(columnsOf(plan)),
);

/** The columns that expressions read, those that their subqueries take from outside included. */
export function readsOf(expressions: readonly Expression[]): Column[] {
  const found = new Map<number, Column>();
  const visit = (expression: Expression): void => {
    if (expression.kind === 'column') found.set(expression.id, expression);
    else if (expression.kind === 'call') expression.args.forEach(visit);
    else if (expression.kind === 'subquery') {
      freeColumns(expression.plan).forEach(visit);
      if (expression.mode !== 'any') return;
      const own = outputsOf(expression.plan);
      for (const column of readsOf([expression.test])) if (!own.has(column.id)) visit(column);
    }
  };
  expressions.forEach(visit);
  return [...found.values()];
}

const readsOfOne: (expression: Expression) => readonly Column[] = memoized((expression) => readsOf([expression]));

export function columnsIn(expression: Expression): readonly Column[] {
  return expression.kind === 'column' ? [expression] : expression.kind === 'literal' ? [] : readsOfOne(expression);
}

export function readsAny(expression: Expression, columns: ColumnSet): boolean {
  return columnsIn(expression).some((column) => columns.has(column.id));
}

export function readsOnly(expression: Expression, columns: ColumnSet): boolean {
  return columnsIn(expression).every((column) => columns.has(column.id));
}

/** The columns that an operator names itself: in its expressions, and as groups and sort keys. */
export function operatorReads(plan: Plan): Column[] {
  return readsOf([...expressionsOf(plan), ...keyColumns(plan)]);
}

function keyColumns(plan: Plan): Column[] {
  switch (plan.kind) {
    case 'sort':
      return plan.keys.map((key) => key.column);
    case 'aggregate':
      return [...plan.groups, ...plan.aggregates.flatMap((item) => item.call.order).map((key) => key.column)];
    case 'window': {
      const keys = [...plan.order, ...plan.functions.flatMap((item) => item.call.order)];
      return [...plan.partition, ...keys.map((key) => key.column)];
    }
    default:
      return [];
  }
}

/** The columns that a plan takes from an outer query. */
export const freeColumns: (plan: Plan) => readonly Column[] = memoized((plan) => {
  const inputs = inputsOf(plan);
  const read = uniqueColumns([...operatorReads(plan), ...inputs.flatMap(freeColumns)]);
  return read.filter((column) => !inputs.some((input) => outputsOf(input).has(column.id)));
});

export function dependsOn(plan: Plan, columns: ColumnSet): boolean {
  return freeColumns(plan).some((column) => columns.has(column.id));
}

/** The ids of the CTEs that a plan reads and does not define. */
export const freeReferences: (plan: Plan) => readonly number[] = memoized((plan) => {
  if (plan.kind === 'reference') return [plan.id];
  const below = [...new Set(childrenOf(plan).flatMap(freeReferences))];
  return plan.kind === 'with' || plan.kind === 'recursion' ? below.filter((id) => id !== plan.id) : below;
});
