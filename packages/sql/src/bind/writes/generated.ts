import type { TableColumn } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Branch } from '../../plan/plan.ts';
import type { BindContext } from '../context.ts';
import { bindRowValue } from '../members/row-values.ts';
import { extend } from '../operators.ts';
import { assign, checkedForNull, type InsertTarget } from './target.ts';

/** `rows` has the target's columns. In the result, the generated ones are computed from the others. */
export function withGenerated(rows: Branch, target: InsertTarget, context: BindContext): Branch {
  const columnNamed = (name: string) => rows.columns[target.columns.findIndex((column) => column.name === name)];
  const items = target.columns.map((column) => {
    if (!column.generated) return undefined;
    const value = assign(bindRowValue(column.generated, target, columnNamed, context), column, context);
    const expression = checkedForNull(value, { ...column, generated: undefined }, target, context);
    return { column: context.newColumn(column.name, column.type), expression };
  });
  return {
    plan: extend(
      rows.plan,
      items.filter((item) => item !== undefined),
    ),
    columns: items.map((item, at) => item?.column ?? present(rows.columns[at])),
  };
}

/** The generated columns that read any of these. */
export function generatedFrom({ columns }: Pick<InsertTarget, 'columns'>, ids: readonly number[]): TableColumn[] {
  return columns.filter(({ generated }) => generated?.columns.some(({ id }) => ids.includes(id)));
}
