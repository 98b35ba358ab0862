import { hasQuery, put, type Table, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { TableChange } from '@colonnade/sql';
import { labelOf, requireColumn } from '../../names/lookup.ts';
import type { WriteContext } from '../../session/contexts.ts';
import { hasColumn } from '../../tables/columns.ts';
import { withCheckedDefault, withDefault } from '../tables/constraints.ts';

/** A column of a view or a materialized one may be renamed. A view's may have a default, for writes through it. */
export function changeViewColumn(context: WriteContext, view: Table, change: TableChange): void {
  const alter = (name: string, altered: (column: TableColumn) => TableColumn): void => {
    const old = requireColumn(view, name);
    const columns = view.columns.map((column) => (column === old ? altered(column) : column));
    context.transaction.add([put('tables', { ...view, columns })]);
  };
  if (change.kind === 'renameColumn') {
    alter(change.name, (column) => {
      if (!hasColumn(view, change.to)) return { ...column, name: change.to };
      throw new ColonnadeError('42701', `column "${change.to}" of relation "${view.name}" already exists`);
    });
  } else if (change.kind === 'setDefault' && hasQuery(view)) {
    alter(change.name, (column) => withCheckedDefault(context, withDefault(context, column, change.sql)));
  } else throw new ColonnadeError('42809', `${labelOf(view)} cannot be altered in this way`);
}
