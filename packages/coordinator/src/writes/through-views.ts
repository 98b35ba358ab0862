import type { Privilege, Table, View } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type BindContext,
  bindViewChecks,
  type InsertTarget,
  notUpdatable,
  type Relation,
  type TableName,
  targetThrough,
  type ViewLayer,
  viewSource,
} from '@colonnade/sql';
import { permissionDenied, requireTable } from '../names/lookup.ts';
import { bindContext, relationOf, tableUnder } from '../names/relations.ts';
import { stage } from '../queries/run-query.ts';
import type { NameContext, ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';

export interface WriteTarget {
  /** The table that takes the write. */
  readonly table: Table;
  /** The same, as the statement sees it. */
  readonly shown: InsertTarget;
  readonly only: boolean | undefined;
  /** Throws unless the statement may also do this. */
  require(privilege: Privilege): void;
}

/** The user needs the privilege on a view, and the view's owner on what is under it. */
export function writeTarget(
  context: NameContext,
  name: TableName,
  privilege: Privilege,
  binding: BindContext,
): WriteTarget {
  let table = requireTable(context, name, privilege);
  let { only } = name;
  const layers: ViewLayer[] = [];
  const steps: { view: View; under: number }[] = [];
  for (let cascaded = false; table.kind === 'view'; ) {
    const view: View = table;
    const source = viewSource(view.name, view.sql);
    const use = view.uses.find(({ schema, name }) => name === source.name && schema === source.schema);
    if (!use) throw notUpdatable(view.name, 'that do not select from a single table or view');
    const under = reach(context, view, use.table, privilege);
    layers.unshift({
      relation: relationOf(context, view) as Relation & { kind: 'view' },
      columns: view.columns,
      reads: use.columns.map(({ id, name }) => ({
        name,
        position: under.columns.findIndex((column) => column.id === id),
      })),
      checked: cascaded || view.checkOption !== undefined,
    });
    steps.push({ view, under: under.id });
    cascaded ||= view.checkOption === 'cascaded';
    [table, only] = [under, source.only];
  }
  const require = (also: Privilege): void => {
    requireTable(context, name, also);
    for (const { view, under } of steps) reach(context, view, under, also);
  };
  return { table, shown: layers.length > 0 ? targetThrough(table, layers, binding) : table, only, require };
}

function reach(context: NameContext, view: View, id: number, privilege: Privilege): Table {
  if (!view.securityInvoker) return tableUnder(context, view, id, privilege);
  const table = present(context.state.tables.get(id));
  if (context.rights.onTable(table, privilege)) return table;
  throw permissionDenied(table);
}

export const hasCheckOption = ({ view }: InsertTarget): boolean => view?.layers.some(({ checked }) => checked) ?? false;

/** The first columns of `rows` are the table's. `state` is the one from before the statement. */
export async function checkViewOptions(
  context: ReadContext,
  target: InsertTarget,
  rows: Stage,
  state: ReadContext['state'],
): Promise<void> {
  if (!hasCheckOption(target) || rows.rows === 0) return;
  await stage(
    context,
    bindViewChecks(target, rows.branch(context.newColumn, 0, target.columns.length), bindContext(context)),
    state,
  );
}
