// The privileges that a write needs on the way from the name in its statement to the table that takes it.
import type { Privilege, Rights, Table, View } from '@colonnade/catalog';
import { bindQuery, type InsertTarget, type SelectStatement } from '@colonnade/sql';
import { denialOf, permissionDenied, rightsOf } from '../names/lookup.ts';
import { bindContext, tableUnder, unguardedRelation } from '../names/relations.ts';
import { parseOnce } from '../queries/parse.ts';
import type { BindingContext, NameContext } from '../session/contexts.ts';

export interface Step {
  readonly view: View;
  readonly under: Table;
}

/** The role as which the step is taken, unless it is the statement's own. */
export const readerAt = (step: Step | undefined): number | undefined =>
  step?.view.securityInvoker ? undefined : step?.view.owner;

export function checkReaches(context: BindingContext, step: Step, privilege: Privilege): void {
  const { view, under } = step;
  if (!view.securityInvoker) tableUnder(context, view, under.id, privilege);
  const rights = rightsOf(context, readerAt(step));
  if (rights.onTable(under, privilege)) return;
  // The columns that are written are known only in the named view and in the table.
  if (!rights.onSomeColumn(under, privilege) || (privilege !== 'select' && under.kind === 'view'))
    throw permissionDenied(under);
  if (privilege === 'select') checkReadable(context, view);
}

/** Throws if its query reads a column that it may not, as a SELECT from it would. */
function checkReadable(context: BindingContext, view: View): void {
  const binding = { ...bindContext(context, () => unguardedRelation(context, view)), parameters: [] };
  bindQuery((parseOnce('SELECT * FROM given') as SelectStatement).query, binding);
}

/** For a statement that has been found to have its privileges on some column. Without grants on columns, that is on all. */
export function withDenials(
  context: NameContext,
  shown: InsertTarget,
  named: Table,
  steps: readonly Step[] = [],
): InsertTarget {
  const last = steps.at(-1);
  if (![named, last?.under].some((table) => table?.grants.some(({ column }) => column !== undefined))) return shown;
  const denial: InsertTarget['denial'] = (privilege, name) => {
    const of = (table: Table, rights: Rights, wanted: string | undefined): string | undefined => {
      const column = table.columns.find((own) => own.name === wanted);
      return column && !rights.onColumn(table, privilege, column.id) ? denialOf(table) : undefined;
    };
    const own = of(named, context.rights, name);
    if (own !== undefined || !last || privilege === 'select') return own;
    const base = shown.view?.columns.find((column) => column.name === name)?.base;
    return of(last.under, rightsOf(context, readerAt(last)), base);
  };
  return { ...shown, denial };
}
