import { type SqlType, TEXT } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { inTurns, present, type Steps } from '@colonnade/protocol';
import {
  type BindContext,
  bindConflictUpdate,
  bindQuery,
  type InsertStatement,
  inferParameters,
  presentedType,
  type Statement,
} from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import { samplesFor } from '../queries/long-lists.ts';
import type { StatementContext } from '../session/context.ts';
import { shownName } from '../settings/settings.ts';
import { bindInsertStatement } from '../writes/insert.ts';
import { bindChange } from '../writes/update-delete.ts';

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
  const inferring = inferParameters(sql, declared, function* (parameters) {
    if (context) return yield* describe(context, sql, statement, parameters);
    return statement.kind === 'show' ? [{ name: shownName(statement), type: TEXT }] : undefined;
  });
  const { types, bound } = await inTurns(inferring, context?.signal);
  return { parameters: types, fields: bound };
}

function* describe(
  context: StatementContext,
  sql: string,
  statement: Statement,
  parameters: BindContext['parameters'],
): Steps<Field[] | undefined> {
  const binding = { ...bindContext(context), parameters, describing: true };
  const lists: Iterable<unknown>[] = [];
  const samples = yield* samplesFor(sql, statement, binding);
  const stage = (_: unknown, pieces: () => Iterable<unknown>): string => `list ${lists.push(pieces())}`;
  const fields = fieldsOf(context, statement, { ...binding, lists: { samples, stage } });
  // A parameter in a long list gets its type when its piece is bound.
  if (parameters.some(({ onTyped }) => onTyped)) for (const pieces of lists) for (const _ of pieces) yield;
  return fields;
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
