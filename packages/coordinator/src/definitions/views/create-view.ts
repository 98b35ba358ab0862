import { findTable, sameType, type Table, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { collationOf } from '@colonnade/sql';
import { requireControl, schemaForNew } from '../../names/lookup.ts';
import type { NameContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { numberColumns } from '../../tables/columns.ts';
import { checkNoCycle } from '../members/cycles.ts';
import { addTable, type NewTable, newTable } from '../tables/new-table.ts';
import { checkOptionFits } from './check-option.ts';
import { bindText, describeQuery } from './describe-query.ts';

export async function createView(
  context: WriteContext,
  { table, replace, temporary, columnNames, sql, options }: StatementOf<'createView'>,
): Promise<Result> {
  const { stored, bound, isTemporary } = describeQuery(context, sql, bindText);
  if (isTemporary && !temporary) context.notices.push(`view "${table.name}" will be a temporary view`);
  const schema = await schemaForNew(context, table, temporary || isTemporary);
  if (columnNames.length > bound.columns.length) {
    throw new ColonnadeError('42601', 'CREATE VIEW specifies more column names than columns');
  }
  const columns = numberColumns(
    bound.columns.map(({ type }, at) => ({ name: present(columnNames[at] ?? bound.names[at]), type, notNull: false })),
  );
  const old = replace ? findTable(context.state, schema.id, table.name) : undefined;
  const base = old ? replaced(context, old, columns) : await newTable(context, schema, table.name, columns);
  if (old)
    for (const use of stored.uses) await checkNoCycle(context, present(context.state.tables.get(use.table)), old);
  // A view reads with its owner's privileges, so it keeps its owner only if whoever wrote its query has them.
  const owner = old && context.rights.actsAs(old.owner) ? old.owner : context.actor.id;
  addTable(context, { ...base, kind: 'view', owner, ...stored, ...options });
  checkOptionFits(context, base.id);
  return { tag: 'CREATE VIEW' };
}

/** It keeps its grants and its columns' defaults, but not its options. */
function replaced(context: NameContext, old: Table, columns: readonly TableColumn[]): NewTable {
  requireControl(context, old);
  if (old.kind !== 'view') throw new ColonnadeError('42809', `"${old.name}" is not a view`);
  const lost = old.columns.find(
    ({ name, type }, at) =>
      columns[at]?.name !== name ||
      !sameType(columns[at].type, type) ||
      collationOf(columns[at].type) !== collationOf(type),
  );
  if (lost) throw new ColonnadeError('42P16', `cannot drop, rename or change the type of view column "${lost.name}"`);
  const { id, schema, name, owner, grants } = old;
  return { id, schema, name, owner, grants, columns: columns.map((column, at) => ({ ...old.columns[at], ...column })) };
}
