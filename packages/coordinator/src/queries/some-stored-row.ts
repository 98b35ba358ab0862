import { dataOf, type StoredTable } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Column, Expression } from '@colonnade/sql';
import type { ReadContext } from '../session/contexts.ts';
import { numberedNames, numberedRelation, ownQuery } from './own-query.ts';
import { firstRow } from './run-query.ts';

/** Finds among `columns`, which are in the table's order, the one with a name. */
export function columnFinder(
  table: Pick<StoredTable, 'columns'>,
  columns: readonly Column[],
): (name: string) => Column {
  return (name) => present(columns[table.columns.findIndex((column) => column.name === name)]);
}

/** Whether any of the table's own rows meets a condition. */
export async function someStoredRow(
  context: ReadContext,
  table: StoredTable,
  condition: (columnNamed: (name: string) => Column) => Expression,
): Promise<boolean> {
  if (dataOf(context.state, table.id).segments.length === 0) return false;
  const rows = ownQuery(context, `SELECT ${numberedNames(table)} FROM target`, { target: numberedRelation(table) });
  const plan = { kind: 'filter' as const, input: rows.plan, condition: condition(columnFinder(table, rows.columns)) };
  return (await firstRow(context, { plan, columns: rows.columns.slice(0, 1) })) !== undefined;
}
