// A view stands in the way of a change to a column that it reads. A subscription cannot ask anybody to make it again.

import { put, queryOf, sameType, type Table, usersOf } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { labelOf } from '../../names/lookup.ts';
import type { WriteContext } from '../../session/contexts.ts';
import { bindText, describeQuery } from './describe-query.ts';

export interface ViewsAside {
  /** Binds them again, with the ids, owners and grants that they had. */
  rebind(): void;
  /** Fails as that would, as far as can be told before the tables have their keys. */
  check(): void;
}

/** Frees the tables of their views. */
export function setViewsAside(
  context: WriteContext,
  tables: readonly number[],
  textOf: (view: Table) => string | undefined,
): ViewsAside {
  const found = new Set<Table>();
  const visit = (id: number): void => {
    for (const view of usersOf(context.state, id).filter((user) => queryOf(user))) {
      if (found.has(view)) continue;
      if (view.kind === 'view') visit(view.id);
      found.add(view);
    }
  };
  for (const id of tables) visit(id);
  const views = [...found].reverse().map((view) => ({ view, sql: present(textOf(view)) }));
  context.transaction.add(views.map(({ view }) => put('tables', unbound(view))));
  const rebind = (some: typeof views): void => {
    for (const { view, sql } of some) context.transaction.add([put('tables', rebound(context, view, sql))]);
  };
  const check = (): void => {
    const start = context.transaction.actions.length;
    const keyed = views.findIndex(({ view }) => queryOf(view)?.reliesOnKeys?.length);
    rebind(keyed < 0 ? views : views.slice(0, keyed));
    if (views.length > 0) context.transaction.rollBackTo(start);
  };
  return { rebind: () => rebind(views), check };
}

function unbound(view: Table): Table {
  const free = { uses: [], reliesOnKeys: [], types: [] };
  if (view.kind === 'stored') return { ...view, materialized: { ...present(view.materialized), ...free } };
  return { ...view, ...free };
}

function rebound(context: WriteContext, view: Table, sql: string): Table {
  try {
    const { stored, bound } = describeQuery(context, sql, bindText);
    const query = { ...stored, timeZone: queryOf(view)?.timeZone };
    const columns = view.columns.map((column, at) => ({ ...column, type: present(bound.columns[at]).type }));
    if (view.kind !== 'stored') return { ...view, ...query, columns };
    const changed = view.columns.find(({ type }, at) => !sameType(type, present(columns[at]).type));
    if (changed) throw new ColonnadeError('42804', `its column "${changed.name}" would have another type`);
    return { ...view, materialized: { ...present(view.materialized), ...query } };
  } catch (error) {
    if (!(error instanceof ColonnadeError)) throw error;
    throw new ColonnadeError('2BP01', `${labelOf(view)} does not fit the new definition of its table`, {
      detail: `Drop or replace it: ${error.message}.`,
    });
  }
}
