import { hasQuery, isWritable } from '@colonnade/catalog';
import { ColonnadeError, hasCode } from '@colonnade/protocol';
import { viewSource } from '@colonnade/sql';
import type { BindingContext } from '../../session/contexts.ts';
import { isUpdatable } from '../../writes/through-views.ts';

/** As in PostgreSQL, only the view's own query must allow writes, and not what that reads. */
export function checkOptionFits(context: BindingContext, id: number): void {
  const view = context.state.tables.get(id);
  if (!hasQuery(view) || !view.checkOption) return;
  try {
    const source = viewSource(view.name, view.sql);
    const use = view.uses.find(({ schema, name }) => name === source.name && schema === source.schema);
    if (!isWritable(use && context.state.tables.get(use.table)) || isUpdatable(context, view)) return;
  } catch (error) {
    if (!hasCode(error, '55000')) throw error;
  }
  throw new ColonnadeError('0A000', 'WITH CHECK OPTION is supported only on automatically updatable views');
}
