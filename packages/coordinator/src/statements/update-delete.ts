import {
  INTEGER,
  ROW_ID_COLUMN,
  SEGMENT_COLUMN,
  type StoredTable,
  type Table,
  withHiddenColumns,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  bindDelete,
  bindUpdate,
  type Changes,
  type DeleteStatement,
  literal,
  type TargetRows,
  type UpdateStatement,
} from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { planFor, typesOf } from '../queries/run-query.ts';
import { deleteRows } from '../writes/delete-rows.ts';
import { returned } from '../writes/returning.ts';
import { storedTablesOf } from '../writes/routes.ts';
import { addWritten, writeStaged } from '../writes/store.ts';
import type { PlannedWrite, Result } from './result.ts';

export function bindChange(
  context: StatementContext,
  statement: UpdateStatement | DeleteStatement,
  binding: BindContext,
): { target: Table; tables: readonly StoredTable[]; changes: Changes } {
  const target = requireTable(context, statement.table, statement.kind);
  const tables = storedTablesOf(context, target, statement.kind);
  const old = targetRows(context, target, tables);
  const changes =
    statement.kind === 'update'
      ? bindUpdate(statement, target, old, binding)
      : bindDelete(statement, target, old, binding);
  if (changes.readsTarget) requireTable(context, statement.table, 'select');
  return { target, tables, changes };
}

/** An update deletes its rows and inserts their new versions, which may belong on another shard or in another member. */
export function planChange(context: StatementContext, statement: UpdateStatement | DeleteStatement): PlannedWrite {
  const { kind } = statement;
  const { state } = context;
  const { target, tables, changes } = bindChange(context, statement, bindContext(context));
  const query = {
    plan: changes.plan,
    columns: [...changes.columns, ...changes.carried, ...(changes.returning?.columns ?? [])],
  };
  const attempts = planFor(context, query);
  const run = async (): Promise<Result> => {
    const rows = await context.stages.create(typesOf(query)).fill(attempts.rows());
    const written = kind === 'update' ? await writeStaged(context, target, rows) : [];
    const at = changes.columns.length;
    deleteRows(context, { rows, at, tables, state }, kind);
    await addWritten(context, written, {
      cause: 'update',
      assigned: target.kind === 'stored' ? changes.assigned : undefined,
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

/** The rows of the stored tables, each with its id, its segment and its table's position. */
function targetRows({ newColumn }: StatementContext, target: Table, tables: readonly StoredTable[]): TargetRows {
  const members = tables.map((stored, position): Branch => {
    const table = withHiddenColumns(stored);
    const ids = [
      ...target.columns.map(({ name }) => present(stored.columns.find((column) => column.name === name)).id),
      ROW_ID_COLUMN,
      SEGMENT_COLUMN,
    ];
    const read = ids
      .map((id) => present(table.columns.find((column) => column.id === id)))
      .map(({ name, type }) => newColumn(name, type));
    const items = [
      ...read.map((column) => ({ column, expression: column })),
      { column: newColumn('table', INTEGER), expression: literal(INTEGER, BigInt(position)) },
    ];
    return {
      plan: { kind: 'project', items, input: { kind: 'scan', table, columns: read, sources: ids } },
      columns: items.map(({ column }) => column),
    };
  });
  const first = present(members[0]);
  const columns = members.length === 1 ? first.columns : first.columns.map(({ name, type }) => newColumn(name, type));
  const width = target.columns.length;
  return {
    plan: members.length === 1 ? first.plan : { kind: 'union', columns, members },
    columns: columns.slice(0, width),
    carried: columns.slice(width),
  };
}
