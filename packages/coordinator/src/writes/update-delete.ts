import { type ClusterState, indexesOf, isWritable, type Table } from '@colonnade/catalog';
import type { Attempts } from '@colonnade/executor';
import {
  type BindContext,
  type Branch,
  bindDelete,
  bindUpdate,
  type Changes,
  type DeleteStatement,
  type InsertTarget,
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
import { amongFirstFound, withOthersAsAtFirst } from './first-found.ts';
import { withLineage } from './lineage.ts';
import { checkPolicies } from './policy-checks.ts';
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
  const bind = (own: BindContext, shown: InsertTarget = target.shown): Changes =>
    statement.kind === 'update'
      ? bindUpdate(statement, shown, reached.old, own)
      : bindDelete(statement, shown, reached.old, own);
  const unguarded = tree ? bindOnce(context, statement, binding, bind).bound : bind(binding);
  const { readsTarget } = unguarded;
  if (readsTarget) target.demand('select');
  // Which policies apply depends on whether it reads the rows, which only binding tells.
  const visible = target.policies?.existing(kind, readsTarget);
  const changes = visible ? bind(binding, { ...target.shown, visible }) : unguarded;
  const plan: BoundWrite['plan'] = () => {
    const { state } = context;
    const at = changes.columns.length;
    const finding = { query: queryOfChanges(changes), reached, at };
    const { query, state: read } = tree ? withOthersAsAtFirst(context, finding) : { query: finding.query, state };
    // It is planned only if someone asks for the plan, or its rows take a query.
    let attempts: Attempts | undefined;
    const planned = (): Attempts => {
      attempts ??= planFor(context, query, read);
      return attempts;
    };
    const start = context.transaction.actions.length;
    const run = async (): Promise<Done> => {
      const found = await (attempts || !tree
        ? context.stages.create(typesOf(query)).fill(planned().rows())
        : stageDirectly(context, query, read));
      const current = await notChangedSince(context, start, target.table, found, at);
      const sources = { rows: current, at, tables: reached.tables, state };
      const rows = tree ? await amongFirstFound(context, tree, finding, sources) : current;
      await applyChange(context, { kind, target, reached, changes, readsTarget, rows, state });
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
  /** Whether any part of the statement does. */
  readonly readsTarget: boolean;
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
  { kind, target, reached, changes, readsTarget, rows, state }: StagedChange,
): Promise<void> {
  const { tables } = reached;
  const { assigned } = changes;
  const sources = { rows, at: changes.columns.length, tables, state };
  await reached.checkStored(rows, sources.at);
  if (kind === 'delete') return deleteRows(context, sources, kind);
  await checkPolicies(context, target.policies?.written(kind, readsTarget), rows, state);
  const own = tables.length === 1 && tables[0] === target.table ? assigned : undefined;
  // A statement that has to wait starts again, so a row is not written until it is locked, unless a CHECK must fail first.
  const locksFirst = own && rows.rows === 1 && isWritable(target.table) && target.table.checks.length === 0;
  const early = locksFirst ? undefined : await reached.writeNew(rows);
  await asUpdate(context, { target: target.table, rows, assigned }, async () => {
    await deleteRows(context, sources, kind, own);
    const written = early ?? (await reached.writeNew(rows));
    const isPlain = own && (rows.rows === 1 || keepsPrimaryKey(target.table, own));
    await addWritten(context, isPlain ? written : withLineage(target.table, rows, written), {
      cause: 'update',
      assigned: own,
      names: target.table.columns.flatMap(({ id, name }) => (assigned.includes(id) ? name : [])),
    });
  });
  await checkViewOptions(context, target.shown, rows, state);
}

function keepsPrimaryKey(table: Table, assigned: readonly number[]): boolean {
  return indexesOf(table).some(
    ({ kind, columns }) => kind === 'primaryKey' && !columns.some((id) => assigned.includes(id)),
  );
}
