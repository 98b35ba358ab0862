import type { ClusterState } from '@colonnade/catalog';
import type { Attempts } from '@colonnade/executor';
import {
  type BindContext,
  type Branch,
  bindDelete,
  bindUpdate,
  type Changes,
  type DeleteStatement,
  typesOf,
  type UpdateStatement,
} from '@colonnade/sql';
import { stageDirectly } from '../queries/direct/direct-rows.ts';
import { planFor } from '../queries/run-query.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { addWritten } from './add-written.ts';
import type { BoundWrite, Done } from './bound-write.ts';
import { ChangedRows } from './changed-rows.ts';
import { asUpdate } from './constraints/updates.ts';
import { deleteRows } from './delete-rows.ts';
import { amongFirstFound, readsOnlyTarget } from './first-found.ts';
import { bindOnce } from './templates.ts';
import { checkViewOptions, type WriteTarget, writeTarget } from './through-views.ts';
import { notChangedSince } from './unchanged-rows.ts';

export function bindChange(
  context: WriteContext,
  statement: UpdateStatement | DeleteStatement,
  binding: BindContext,
): BoundWrite {
  const { text, tree } = statement.kind === 'update' ? statement.update : statement.delete;
  return bindChangeOf(
    context,
    statement,
    writeTarget(context, { ...statement, text }, statement.kind, binding),
    binding,
    tree,
  );
}

/** `tree` is given for a client's own statement. */
export function bindChangeOf(
  context: WriteContext,
  statement: UpdateStatement | DeleteStatement,
  target: WriteTarget,
  binding: BindContext,
  tree?: object,
): BoundWrite {
  const { kind } = statement;
  const reached = new ChangedRows(context, target.table, kind, target.only);
  const bind = (own: BindContext): Changes =>
    statement.kind === 'update'
      ? bindUpdate(statement, target.shown, reached.old, own)
      : bindDelete(statement, target.shown, reached.old, own);
  const changes = tree ? bindOnce(context, statement, binding, bind).bound : bind(binding);
  if (changes.readsTarget) target.demand('select');
  const plan: BoundWrite['plan'] = () => {
    const query = queryOfChanges(changes);
    // It is planned only if someone asks for the plan, or its rows take a query.
    let attempts: Attempts | undefined;
    const planned = (): Attempts => {
      attempts ??= planFor(context, query, state);
      return attempts;
    };
    const { state } = context;
    const start = context.transaction.actions.length;
    const run = async (): Promise<Done> => {
      const at = changes.columns.length;
      const found = await (attempts || !tree
        ? context.stages.create(typesOf(query)).fill(planned().rows())
        : stageDirectly(context, query, state));
      const current = await notChangedSince(context, start, found, at);
      const sources = { rows: current, at, tables: reached.tables, state };
      const isRechecked = tree && context.locks?.readCommitted && readsOnlyTarget(query.plan, target.table);
      const rows = isRechecked ? await amongFirstFound(context, tree, sources) : current;
      await applyChange(context, { kind, target, reached, changes, rows, state });
      const returning = changes.returning && {
        ...rows.branch(context.newColumn, at + changes.carried.length),
        names: changes.returning.names,
      };
      return { tag: `${kind.toUpperCase()} ${rows.rows}`, rowCount: rows.rows, returning, state };
    };
    return {
      get attempts() {
        return planned();
      },
      run,
    };
  };
  return { returning: changes.returning, plan };
}

export function queryOfChanges({ plan, columns, carried, returning }: Changes): Branch {
  return { plan, columns: [...columns, ...carried, ...(returning?.columns ?? [])] };
}

interface StagedChange {
  readonly kind: 'update' | 'delete';
  readonly target: WriteTarget;
  readonly reached: ChangedRows;
  readonly changes: Changes;
  /** Those of `queryOfChanges(changes)`, as they were read in `state`. */
  readonly rows: Stage;
  readonly state: ClusterState;
}

/**
 * An update deletes its rows and inserts their new versions, which may belong on another shard or in another
 * partition.
 */
export async function applyChange(
  context: WriteContext,
  { kind, target, reached, changes, rows, state }: StagedChange,
): Promise<void> {
  const { tables } = reached;
  const { assigned } = changes;
  const sources = { rows, at: changes.columns.length, tables, state };
  await reached.checkStored(rows, sources.at);
  if (kind === 'delete') return deleteRows(context, sources, kind);
  const written = await reached.writeNew(rows);
  await asUpdate(context, { target: target.table, rows, assigned }, async () => {
    const own = tables.length === 1 && tables[0] === target.table ? assigned : undefined;
    await deleteRows(context, sources, kind, own);
    await addWritten(context, written, { cause: 'update', assigned: own });
  });
  await checkViewOptions(context, target.shown, rows, state);
}
