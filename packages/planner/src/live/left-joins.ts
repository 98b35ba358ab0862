// A view has only inner joins. They give what left joins would, for the rows that each find exactly one match.
import { type Catalog, indexesOf, isColumnKey } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Expression } from '@colonnade/sql';
import { outputsOf, readsAny } from '../analysis/columns.ts';
import { isCall } from '../analysis/conditions.ts';
import type { JoinInput } from './joined-rows.ts';

/** Whether its left join finds at most one row, by a unique key. */
export function isJoinedByKey({ plan, tables, names, leftOn = [] }: JoinInput, catalog: Catalog): boolean {
  if (tables.length !== 1) return false;
  const table = present(catalog.tables.get(present(tables[0])));
  const fixedBy = (test: Expression): (string | undefined)[] => {
    const own = isCall(test, '=') ? test.args.filter((arg) => readsAny(arg, outputsOf(plan))) : [];
    return own.length === 1 && own[0]?.kind === 'column' ? [names.get(own[0].id)] : [];
  };
  const fixed = leftOn.flatMap(fixedBy);
  const ids = table.columns.flatMap(({ id, name }) => (fixed.includes(name) ? id : []));
  return indexesOf(table).some(
    (index) => isColumnKey(index) && !index.deferral && index.columns.every((id) => ids.includes(id)),
  );
}
