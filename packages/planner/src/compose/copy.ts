import type { Column, ColumnMaker, Plan } from '@colonnade/sql';
import { freeColumns } from '../analysis/columns.ts';

export interface Copy {
  readonly plan: Plan;
  /** The copy's column for one of the original's. */
  columnFor(original: Column): Column;
}

/** The same plan with new columns, so that it can stand beside the original. */
export function copyOf(plan: Plan, newColumn: ColumnMaker): Copy {
  const columns = new Map(freeColumns(plan).map((column) => [column.id, column]));
  const columnFor = (original: Column): Column => {
    const column = columns.get(original.id) ?? newColumn(original.name, original.type);
    columns.set(original.id, column);
    return column;
  };
  return { plan: mapColumns(plan, columnFor), columnFor };
}

/** Plans are plain data, so one walk finds a column in whatever field it is. */
export function mapColumns<Data>(root: Data, map: (column: Column) => Column): Data {
  const copy = (data: unknown): unknown => {
    if (typeof data !== 'object' || data === null) return data;
    if (Array.isArray(data)) return data.map(copy);
    if ('kind' in data && data.kind === 'column') return map(data as Column);
    if ('kind' in data && data.kind === 'literal') return data;
    const copied: Record<string, unknown> = { ...data };
    for (const key in copied) if (key !== 'table' && key !== 'type') copied[key] = copy(copied[key]);
    return copied;
  };
  return copy(root) as Data;
}
