import { type SqlType, TEXT } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import {
  type BindContext,
  bindConflictUpdate,
  bindQuery,
  type InsertStatement,
  inferParameters,
  presentedType,
  type Statement,
} from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { bindContext } from '../names/relations.ts';
import { bindInsertStatement } from './insert.ts';
import { shownName } from './settings.ts';
import { bindChange } from './update-delete.ts';

/** What a statement takes and gives. */
export interface Prepared {
  readonly parameters: SqlType[];
  /** Absent if it returns no rows. The size of a decimal that is computed from a parameter depends on its value. */
  readonly fields: Field[] | undefined;
}

const BOUND: readonly Statement['kind'][] = ['select', 'insert', 'update', 'delete', 'explain', 'createTableAs'];

/** `open` is called only for a statement that names tables, so ROLLBACK can be prepared in a failed transaction. */
export async function prepare(
  sql: string,
  statement: Statement,
  declared: readonly string[],
  open: () => Promise<StatementContext>,
): Promise<Prepared> {
  const context = BOUND.includes(statement.kind) ? await open() : undefined;
  const { types, bound } = inferParameters(sql, declared, (parameters) => {
    if (context) return fieldsOf(context, statement, { ...bindContext(context), parameters, describing: true });
    return statement.kind === 'show' ? [{ name: shownName(statement), type: TEXT }] : undefined;
  });
  return { parameters: types, fields: bound };
}

function fieldsOf(context: StatementContext, statement: Statement, binding: BindContext): Field[] | undefined {
  switch (statement.kind) {
    case 'select':
      return named(bindQuery(statement.query, binding));
    case 'insert':
      return insertFields(context, statement, binding);
    case 'update':
    case 'delete':
      return named(bindChange(context, statement, binding).changes.returning);
    case 'explain':
      fieldsOf(context, statement.statement, binding);
      return [{ name: 'QUERY PLAN', type: TEXT }];
    default:
      if (statement.kind === 'createTableAs') bindQuery(statement.query, binding);
      return undefined;
  }
}

function insertFields(
  context: StatementContext,
  statement: InsertStatement,
  binding: BindContext,
): Field[] | undefined {
  const { table, done, conflict, returning } = bindInsertStatement(context, statement, binding);
  if (conflict?.update) {
    const { plan, columns: existing } = done.branch(context.newColumn);
    const excluded = done.branch(context.newColumn).columns;
    bindConflictUpdate(statement, table, { plan, existing, excluded, carried: [] }, binding);
  }
  return named(returning);
}

function named(
  rows: { readonly columns: readonly { readonly type: SqlType }[]; readonly names: readonly string[] } | undefined,
): Field[] | undefined {
  return rows?.columns.map(({ type }, at) => ({ name: present(rows.names[at]), type: presentedType(type) }));
}
