import { hasQuery, put, tableKindOf, type View } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { lookUpTable, missing, requireTable, written } from '../../names/lookup.ts';
import type { WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { changeTable } from '../tables/alter-table.ts';
import { checkOptionFits } from './check-option.ts';

export async function alterView(
  context: WriteContext,
  { table: name, materialized, ifExists, changes }: StatementOf<'alterView'>,
): Promise<Result> {
  const keyword = materialized ? 'materialized view' : 'view';
  const done = { tag: `ALTER ${keyword.toUpperCase()}` };
  if (ifExists && !lookUpTable(context, name)) {
    missing(context, true, '42P01', `relation "${written(name)}"`);
    return done;
  }
  const found = requireTable(context, name, 'control');
  if (tableKindOf(found).keyword !== keyword) throw new ColonnadeError('42809', `"${found.name}" is not a ${keyword}`);
  for (const change of changes) {
    const view = present(context.state.tables.get(found.id));
    if (change.kind !== 'viewOptions') await changeTable(context, view, change);
    else if (hasQuery(view)) setOptions(context, view, { ...view, ...change.options });
  }
  if (changes.some((change) => change.kind === 'viewOptions' && change.options.checkOption))
    checkOptionFits(context, found.id);
  return done;
}

/** The owner of its schema may alter it too, but may not make it read with another role's privileges. */
function setOptions({ rights, transaction }: WriteContext, old: View, view: View): void {
  if (old.securityInvoker && !view.securityInvoker && !rights.actsAs(view.owner))
    throw new ColonnadeError('42501', `must be owner of view ${view.name}`);
  transaction.add([put('tables', view)]);
}
