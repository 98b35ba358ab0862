import type { Table } from '@colonnade/catalog';
import {
  type BindContext,
  bindDelete,
  bindUpdate,
  type Changes,
  type DeleteStatement,
  typesOf,
  type UpdateStatement,
} from '@colonnade/sql';
import { requireTable } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { planFor } from '../queries/run-query.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { PlannedWrite, Result } from '../statements/result.ts';
import { addWritten } from './add-written.ts';
import { ChangedRows } from './changed-rows.ts';
import { deleteRows } from './delete-rows.ts';
import { returned } from './returning.ts';

export function bindChange(
  context: WriteContext,
  statement: UpdateStatement | DeleteStatement,
  binding: BindContext,
): { target: Table; reached: ChangedRows; changes: Changes } {
  const target = requireTable(context, statement.table, statement.kind);
  const reached = new ChangedRows(context, target, statement.kind, statement.table.only);
  const { old } = reached;
  const changes =
    statement.kind === 'update'
      ? bindUpdate(statement, target, old, binding)
      : bindDelete(statement, target, old, binding);
  if (changes.readsTarget) requireTable(context, statement.table, 'select');
  return { target, reached, changes };
}

/**
 * An update deletes its rows and inserts their new versions, which may belong on another shard or in another
 * partition.
 */
export function planChange(context: WriteContext, statement: UpdateStatement | DeleteStatement): PlannedWrite {
  const { kind } = statement;
  const { state } = context;
  const { target, reached, changes } = bindChange(context, statement, bindContext(context));
  const { tables } = reached;
  const query = {
    plan: changes.plan,
    columns: [...changes.columns, ...changes.carried, ...(changes.returning?.columns ?? [])],
  };
  const attempts = planFor(context, query);
  const run = async (): Promise<Result> => {
    const rows = await context.stages.create(typesOf(query)).fill(attempts.rows());
    const at = changes.columns.length;
    await reached.checkStored(rows, at);
    const written = kind === 'update' ? await reached.writeNew(rows) : [];
    await deleteRows(context, { rows, at, tables, state }, kind);
    await addWritten(context, written, {
      cause: 'update',
      assigned: tables.length === 1 && tables[0] === target ? changes.assigned : undefined,
    });
    const returning = changes.returning && {
      ...rows.branch(context.newColumn, at + changes.carried.length),
      names: changes.returning.names,
    };
    return {
      tag: `${kind.toUpperCase()} ${rows.rows}`,
      rowCount: rows.rows,
      rows: await returned(context, returning, state),
    };
  };
  return { attempts, run };
}
