import type { StoredTable, TableColumn } from '@colonnade/catalog';
import {
  assign,
  bindRowValue,
  type Column,
  columnsOf,
  defaultOf,
  type Expression,
  isVolatile,
  type Plan,
  someTerm,
} from '@colonnade/sql';
import { bindContext } from '../../names/relations.ts';
import { columnFinder } from '../../queries/some-stored-row.ts';
import type { WriteContext } from '../../session/contexts.ts';
import { checkedRows } from '../../writes/row-rules.ts';
import { rewrite } from './rewrite.ts';

/** A column's new value, over the old row. */
export type NewValue = (column: TableColumn, old: (name: string) => Column) => Expression;

/** Rewrites the table with new values in some columns. The rows must then meet all that its new definition demands. */
export async function convertRows(
  context: WriteContext,
  old: StoredTable,
  defined: StoredTable,
  changed: readonly number[],
  newValue: NewValue,
): Promise<void> {
  const table = { ...defined, columns: defined.columns.map((column) => ({ ...column, missing: undefined })) };
  // Generated columns keep their values too, and no NOT NULL is taken as met.
  const checked = {
    ...table,
    checks: table.checks.filter(({ notValid }) => !notValid),
    columns: table.columns.map((column) => ({ ...column, generated: undefined })),
  };
  const given = { columns: table.columns.map((column) => ({ ...column, notNull: false })) };
  await rewrite(context, old, table, {
    changed,
    rows({ plan: input, columns: read }) {
      const was = columnFinder(old, read);
      const added = table.columns
        .filter(({ id }) => changed.includes(id))
        .map((column) => ({ column: context.newColumn(column.name, column.type), expression: newValue(column, was) }));
      const plan: Plan = {
        kind: 'project',
        input,
        items: [...columnsOf(input).map((column) => ({ column, expression: column })), ...added],
      };
      const columns = table.columns.map(
        ({ name }) => added.find(({ column }) => column.name === name)?.column ?? was(name),
      );
      return checkedRows(context, checked, { plan, columns }, given);
    },
  });
}

/** Rewrites the table if a column that it gains is generated or has a volatile default. Gives whether it did. */
export async function fillNewColumns(context: WriteContext, old: StoredTable, table: StoredTable): Promise<boolean> {
  const binding = bindContext(context);
  const added = table.columns.filter(({ id }) => id > old.lastColumnId);
  const differs = (column: TableColumn): boolean =>
    !!column.generated || someTerm(defaultOf(column, binding), (term) => term.kind === 'call' && isVolatile(term));
  if (!added.some(differs)) return false;
  await convertRows(
    context,
    old,
    table,
    added.map(({ id }) => id),
    (column, was) =>
      column.generated
        ? assign(bindRowValue(column.generated, table, was, binding), column, binding)
        : defaultOf(column, binding),
  );
  return true;
}
