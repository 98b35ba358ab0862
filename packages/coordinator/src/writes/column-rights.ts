// The privileges that a write needs on the way from the name in its statement to the table that takes it.
import type { Privilege, Rights, Table, View } from '@colonnade/catalog';
import type { InsertTarget } from '@colonnade/sql';
import { denialOf, permissionDenied, rightsOf } from '../names/lookup.ts';
import { tableUnder } from '../names/relations.ts';
import type { NameContext } from '../session/contexts.ts';

export interface Step {
  readonly view: View;
  readonly under: Table;
}

/** The role as which the step is taken, unless it is the statement's own. */
export const readerAt = (step: Step | undefined): number | undefined =>
  step?.view.securityInvoker ? undefined : step?.view.owner;

export function checkReaches(context: NameContext, step: Step, privilege: Privilege): void {
  const { view, under } = step;
  if (!view.securityInvoker) tableUnder(context, view, under.id, privilege);
  const rights = rightsOf(context, readerAt(step));
  if (rights.onTable(under, privilege)) return;
  const read = view.uses.flatMap(({ table, columns }) =>
    table === under.id ? columns.filter(({ read }) => read) : [],
  );
  // The columns that are written are known only in the named view and in the table.
  const isEnough =
    privilege === 'select' ? read.every(({ id }) => rights.onColumn(under, privilege, id)) : under.kind !== 'view';
  if (!isEnough || !rights.onSomeColumn(under, privilege)) throw permissionDenied(under);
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
