import { operatorsIn } from '../analysis/children.ts';
import { mapColumns } from '../compose/copy.ts';
import type { Fragment } from '../fragments.ts';

/** Where a query that joins reads columns of one name from several tables, names each with its table. */
export function qualifyNames(fragments: readonly Fragment[]): readonly Fragment[] {
  const operators = fragments.flatMap((fragment) => operatorsIn(fragment.plan));
  if (!operators.some((operator) => operator.kind === 'join')) return fragments;
  const tableOf = new Map<number, string>();
  const tablesWith = new Map<string, Set<string>>();
  for (const { table, columns } of operators.filter((operator) => operator.kind === 'scan')) {
    for (const { id, name } of columns) {
      tableOf.set(id, table.name);
      tablesWith.set(name, (tablesWith.get(name) ?? new Set<string>()).add(table.name));
    }
  }
  return mapColumns(fragments, (column) => {
    const table = tableOf.get(column.id);
    return table && tablesWith.get(column.name)?.size !== 1 ? { ...column, name: `${table}.${column.name}` } : column;
  });
}
