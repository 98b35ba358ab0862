import type { NamedColumn, RowExpression } from '@colonnade/catalog';
import type { ColumnRef } from 'libpg-query';
import { parseTree } from './grammar.ts';
import { bodyIf, isLocationField } from './tree.ts';

/** It is the same for two expressions that differ only in their spacing, or in what `table`'s columns were once called. */
export function expressionShape(
  { sql, columns }: RowExpression,
  table: { readonly columns: readonly NamedColumn[] },
): string {
  const nameNow = ({ fields = [] }: ColumnRef): string | undefined => {
    const id = columns.find(({ name }) => name === bodyIf(fields.at(-1), 'String')?.sval)?.id;
    return table.columns.find((column) => column.id === id)?.name;
  };
  return JSON.stringify(parseTree(`SELECT ${sql}`), (key, value) =>
    isLocationField(key) ? undefined : key === 'ColumnRef' ? nameNow(value) : value,
  );
}
