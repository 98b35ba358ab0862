// A query that groups by a table's primary key may read the table's other columns.
import { hasSegments, type StoredTable } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Column } from '../../plan/expression.ts';
import type { Relation } from '../context.ts';
import type { KeyedRow, Scope } from '../scope.ts';
import { keyOf } from '../terms.ts';
import type { Grouping } from './group-by.ts';

/** `columns` are the relation's, in its order. */
export function notePrimaryKey(relation: Relation, columns: readonly Column[], { level }: Scope): void {
  const table = storedUnder(relation);
  if (!table) return;
  const ids = table.indexes.find(({ kind, deferral }) => kind === 'primaryKey' && !deferral)?.columns ?? [];
  // A view does not see a column that was added after it.
  const positions = ids.map((id) => relation.columns.findIndex((column) => column.id === id));
  if (positions.length === 0 || positions.includes(-1)) return;
  level.keyedRows.push({ table: table.id, key: positions.map((at) => present(columns[at])), columns });
}

function storedUnder(relation: Relation): StoredTable | undefined {
  const own = relation.only ?? relation;
  if (own.kind === 'guarded' || own.kind === 'renamed') return storedUnder(own.relation);
  return own.kind === 'table' && hasSegments(own.table) ? own.table : undefined;
}

/** The columns that are read, are no group, and have one value in each group of every grouping set. */
export function dependentColumns({ groups, sets }: Grouping, { level }: Scope): Map<Column, KeyedRow> {
  const isAlwaysGrouped = (column: Column): boolean => sets.every((set) => set.includes(keyOf(column)));
  return new Map(
    level.keyedRows
      .filter(({ key }) => key.every(isAlwaysGrouped))
      .flatMap((row) => row.columns.map((column) => [column, row] as const))
      .filter(([column]) => level.reads.has(column) && !groups.has(keyOf(column))),
  );
}
