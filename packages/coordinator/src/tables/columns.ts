import type { StoredTable, TableColumn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';

export const MAX_COLUMNS = 1600;

export function numberColumns(columns: readonly Omit<TableColumn, 'id'>[]): TableColumn[] {
  if (columns.length > MAX_COLUMNS) throw new ColonnadeError('54011', `tables can have at most ${MAX_COLUMNS} columns`);
  const names = new Set<string>();
  return columns.map((column, position) => {
    const { name, type } = column;
    if (type.domain === 'void') throw new ColonnadeError('42P16', `column "${name}" has pseudo-type void`);
    if (names.has(name)) throw new ColonnadeError('42701', `column "${name}" specified more than once`);
    names.add(name);
    return { ...column, id: position + 1 };
  });
}

export const hasColumn = (table: Pick<StoredTable, 'columns'>, name: string): boolean =>
  table.columns.some((column) => column.name === name);
