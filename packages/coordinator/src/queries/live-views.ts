// The live views that a query may be answered from. It has been bound with its reader's privileges and policies, and only
// plain scans of whole tables are matched, so a view never shows a row that the query would not.
import { isLive, liveRowsOf, type StoredTable, storedFormOf, type Table } from '@colonnade/catalog';
import { operatorsIn, type Rewriter, signatureOfShape, useViews, type ViewShape, viewShape } from '@colonnade/planner';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bindQuery, isAlike, type SelectStatement } from '@colonnade/sql';
import { bindContext, queryRelation } from '../names/relations.ts';
import { remembered } from '../names/remembered.ts';
import type { BindingContext } from '../session/contexts.ts';
import { parseOnce } from './parse.ts';

/** With its owner's privileges and policies. Throws if it cannot be kept live. */
export function shapeOfView(context: BindingContext, view: StoredTable): ViewShape {
  const binding = { ...bindContext(context, () => queryRelation(context, view)), parameters: [] };
  const query = bindQuery((parseOnce('SELECT * FROM given') as SelectStatement).query, binding);
  return viewShape(query, context.state, context.newColumn);
}

/** Its tables or functions may have changed so that nothing can be stored. It is then read as any view is. */
export function shapeIfLive(context: BindingContext, view: StoredTable): ViewShape | undefined {
  try {
    return shapeOfView(context, view);
  } catch (error) {
    if (error instanceof ColonnadeError) return undefined;
    throw error;
  }
}

/** The number of a view's groups would tell of columns that the reader has not been granted. */
function tellsOfColumns({ state, rights }: BindingContext, view: StoredTable): boolean {
  const tables = present(view.materialized).uses.map(({ table }) => present(state.tables.get(table)));
  const isPartlyRead = (table: Table): boolean =>
    rights.onSomeColumn(table, 'select') && !rights.onTable(table, 'select');
  return !rights.onTable(view, 'select') && tables.some(isPartlyRead);
}

export function liveViewsOf(context: BindingContext): Rewriter {
  const { state } = context;
  return (query, { topology, newColumn }) => {
    const candidates = remembered(context, liveViewsOf, () =>
      [...state.tables.values()]
        .filter(isLive)
        .filter(({ schema }) => state.schemas.get(schema)?.database === context.database.id),
    );
    if (candidates.length === 0) return query;
    const scanned = new Set(
      operatorsIn(query.plan).flatMap((plan) =>
        plan.kind !== 'scan' ? [] : isAlike(plan.table) ? plan.table.numbered : plan.table.id,
      ),
    );
    if (scanned.size === 0) return query;
    const views = candidates.flatMap((view) => {
      const shape = remembered(context, view, () => shapeIfLive(context, view));
      if (!shape?.inputs.flat().every((id) => scanned.has(id))) return [];
      if (tellsOfColumns(context, view)) return [];
      const [signature, cover] = [topology.coverOf?.(view.id), state.covers.get(view.id)];
      if (!cover || signature !== signatureOfShape(shape, cover.divided, context.environment.version)) return [];
      const rows = liveRowsOf(state, view.id);
      return { table: storedFormOf(view, cover), shape, signature, divided: cover.divided, rows };
    });
    views.sort((a, b) => Number(b.shape.isGrouped) - Number(a.shape.isGrouped) || a.rows - b.rows);
    return { plan: useViews(query.plan, views, state, newColumn), columns: query.columns };
  };
}
