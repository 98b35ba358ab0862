import { type Child, familyOf, type Table } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { assign, bindRowValue, type ColumnDefinition, generatedFrom, type TableChange } from '@colonnade/sql';
import { requireColumn, requireControl } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import type { BindingContext, DefinitionContext, WriteContext } from '../../session/contexts.ts';
import { rowValue } from '../../tables/key-parts.ts';
import { redefine } from './redefine.ts';

/** The table with the expressions of those of its columns that were `written` as generated. */
export function withGenerations<Some extends Pick<Table, 'name' | 'schema' | 'columns'>>(
  context: BindingContext,
  table: Some,
  written: readonly Pick<ColumnDefinition, 'name' | 'generation'>[],
): Some {
  const sqlOf = (name: string): string | undefined => written.find((column) => column.name === name)?.generation;
  const columns = table.columns.map((given) => {
    const { generation: _, ...column }: typeof given & Pick<ColumnDefinition, 'generation'> = given;
    const sql = sqlOf(column.name);
    if (sql === undefined) return column;
    const generated = rowValue(context, table, sql, 'a generation expression');
    const read = generated.columns.find(({ name }) => sqlOf(name) ?? requireColumn(table, name).generated);
    if (read)
      throw new ColonnadeError('42P17', `cannot use generated column "${read.name}" in column generation expression`);
    const named = (name: string) => context.newColumn(name, requireColumn(table, name).type);
    assign(bindRowValue(generated, table, named, bindContext(context)), column, bindContext(context));
    return { ...column, generated };
  });
  return { ...table, columns };
}

export async function dropExpression(
  context: WriteContext,
  top: Child,
  { name, ifExists }: TableChange & { kind: 'dropExpression' },
): Promise<void> {
  if (!requireColumn(top, name).generated) {
    const message = `column "${name}" of relation "${top.name}" is not a stored generated column`;
    if (!ifExists) throw new ColonnadeError('55000', message);
    return void context.notices.push(`${message}, skipping`);
  }
  for (const table of familyOf(context.state, top) as Child[]) {
    requireControl(context, table);
    const columns = table.columns.map((column) =>
      column.name === name ? { ...column, generated: undefined } : column,
    );
    await redefine(context, table, { ...table, columns });
  }
}

/** The generated columns that go with a column that is dropped. */
export function dependentColumns(
  context: DefinitionContext,
  table: Child,
  { name, cascade }: TableChange & { kind: 'dropColumn' },
): string[] {
  const names = generatedFrom(table, [requireColumn(table, name).id]).map((column) => column.name);
  if (names[0] && !cascade)
    throw new ColonnadeError(
      '2BP01',
      `cannot drop column ${name} of table ${table.name} because column ${names[0]} depends on it`,
      { hint: 'Use DROP … CASCADE.' },
    );
  for (const dependent of names) context.notices.push(`drop cascades to column ${dependent} of table ${table.name}`);
  return names;
}
