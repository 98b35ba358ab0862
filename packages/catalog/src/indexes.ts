import { present } from '@colonnade/protocol';
import type { Index, KeyPart, Table } from './tables.ts';

export function keyPartsOf({ parts, columns }: Pick<Index, 'parts' | 'columns'>): readonly KeyPart[] {
  return parts ?? columns.map((column) => ({ column }));
}

/** Whether no two rows of its table have the same values of its `columns`. */
export function isColumnKey({ kind, columns, invalid }: Index): boolean {
  return kind !== 'index' && columns.length > 0 && !invalid;
}

export function columnsReadBy(parts: readonly KeyPart[]): number[] {
  return parts.flatMap(({ column, expression }) => column ?? present(expression).columns.map(({ id }) => id));
}

/** The columns that decide whether a row is in the index, and under which key. */
export function columnsIndexedBy(index: Index): number[] {
  return [...columnsReadBy(keyPartsOf(index)), ...(index.where?.columns.map(({ id }) => id) ?? [])];
}

/** The columns that a node may index a segment by. That of a partial index is indexed in every row. */
export function lookupColumns({ indexes }: { readonly indexes: readonly Index[] }): number[] {
  const ofIndex = (index: Index): readonly number[] =>
    index.where && index.kind !== 'index' ? keyPartsOf(index).flatMap(({ column }) => column ?? []) : index.columns;
  return [...new Set(indexes.flatMap(ofIndex))];
}

/** The name and the type of a part's values. */
export function valueOfPart(
  table: Pick<Table, 'columns'>,
  { column, expression }: KeyPart,
): Pick<Table['columns'][number], 'name' | 'type'> {
  return expression ?? present(table.columns.find(({ id }) => id === column));
}
