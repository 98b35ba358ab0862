import { isWritable, type Privilege, type Table, unitesMembers } from '@colonnade/catalog';
import { hasCode, present } from '@colonnade/protocol';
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
import { requireSomeColumn } from '../names/lookup.ts';
import type { TablePolicies } from '../names/policies.ts';
import { bindContext, policiesOn, unguardedRelation } from '../names/relations.ts';
import { stage } from '../queries/run-query.ts';
import type { BindingContext, NameContext, ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { checkReaches, readerAt, type Step, withDenials } from './column-rights.ts';
import { withTableOid } from './table-oid.ts';

export interface WriteTarget {
  /** The table that takes the write. */
  readonly table: Table;
  /** The same, as the statement sees it. */
  readonly shown: InsertTarget;
  readonly only: boolean | undefined;
  /** Set if the statement may not reach or write every row. No way of writing may pass them by. */
  readonly policies?: TablePolicies | undefined;
  /** Throws unless the statement may also do this to some column. */
  demand(privilege: Privilege): void;
}

/** The user needs the privilege on a view, and the view's owner on what is under it. */
export function writeTarget(
  context: BindingContext,
  { table: name, text }: { readonly table: TableName; readonly text: string },
  privilege: Privilege,
  binding: BindContext,
): WriteTarget {
  const named = requireSomeColumn(context, name, privilege);
  const { table, only, layers, steps } = descend(context, named, name.only);
  const requireUnder = (wanted: Privilege): void => {
    for (const step of steps) checkReaches(context, step, wanted);
    // Making its relation checks that a merge table's owner may read every member.
    if (wanted === 'select' && unitesMembers(table)) unguardedRelation(context, table);
  };
  requireUnder(privilege);
  const demand = (also: Privilege): void => {
    requireSomeColumn(context, name, also);
    requireUnder(also);
  };
  const shown =
    layers.length > 0
      ? targetThrough(table, layers, binding)
      : withTableOid(context, table, text, privilege !== 'insert' && !only);
  const policies = policiesOn(context, table, readerAt(steps.at(-1)));
  return { table, shown: withDenials(context, shown, named, steps), only, policies, demand };
}

/** Whether a statement could write some column of it. */
export function isUpdatable(context: BindingContext, view: Table): boolean {
  try {
    const { table, layers } = descend(context, view, undefined);
    return (
      isWritable(table) && targetThrough(table, layers, bindContext(context)).view.columns.some(({ base }) => base)
    );
  } catch (error) {
    if (hasCode(error, '55000', '42501', '0A000')) return false;
    throw error;
  }
}

interface Descent extends Pick<WriteTarget, 'table' | 'only'> {
  readonly layers: readonly ViewLayer[];
  readonly steps: readonly Step[];
}

/** `cascaded` says that a view above has a CHECK OPTION which reaches this one. */
function descend(context: NameContext, view: Table, only: boolean | undefined, cascaded = false): Descent {
  if (view.kind !== 'view') return { table: view, only, layers: [], steps: [] };
  const source = viewSource(view.name, view.sql);
  const use = view.uses.find(({ schema, name }) => name === source.name && schema === source.schema);
  if (!use) throw notUpdatable(view.name, 'that do not select from a single table or view');
  const under = present(context.state.tables.get(use.table));
  const below = descend(context, under, source.only, cascaded || view.checkOption === 'cascaded');
  const layer = {
    relation: unguardedRelation(context, view) as Relation & { kind: 'view' },
    columns: view.columns,
    reads: use.columns.map(({ id, name }) => ({
      name,
      position: under.columns.findIndex((column) => column.id === id),
    })),
    checked: cascaded || view.checkOption !== undefined,
  };
  return { ...below, layers: [...below.layers, layer], steps: [{ view, under }, ...below.steps] };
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
