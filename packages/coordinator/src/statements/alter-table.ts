import { dataOf, put, type StoredTable, type Table } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { TableChange } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { lookUpTable, requireStored, requireTable, written } from '../names/lookup.ts';
import { numberedNames, numberedRelation, ownQuery } from '../queries/own-query.ts';
import { addWritten, planWrite } from '../writes/store.ts';
import { addColumn, alterColumn, dropColumn, dropDependentViews } from './alter-columns.ts';
import { checkRows, relationNames, withConstraint } from './constraints.ts';
import { missing } from './drop-table.ts';
import { checkNotHidden } from './new-table.ts';
import { placementOf, sortKeyOf } from './placement.ts';
import type { Result, StatementOf } from './result.ts';

export async function alterTable(
  context: StatementContext,
  { table: name, ifExists, changes }: StatementOf<'alterTable'>,
): Promise<Result> {
  if (ifExists && !lookUpTable(context, name)) {
    missing(context, true, '42P01', `relation "${written(name)}"`);
    return { tag: 'ALTER TABLE' };
  }
  const { id } = requireTable(context, name, 'control');
  for (const change of changes) {
    const table = present(context.state.tables.get(id));
    if (change.kind === 'rename') rename(context, table, change.to);
    else await alterStored(context, requireStored(table, 'altered in this way'), change);
  }
  return { tag: 'ALTER TABLE' };
}

/** Puts a new definition in place, once the rows are found to meet it. */
export async function redefine(context: StatementContext, old: StoredTable, table: StoredTable): Promise<void> {
  context.transaction.add([put('tables', table)]);
  context.transaction.add([{ kind: 'constrain', table: table.id, checked: await checkRows(context, old, table) }]);
}

function rename(context: StatementContext, table: Table, name: string): void {
  if (relationNames(context, table.schema).includes(name))
    throw new ColonnadeError('42P07', `relation "${name}" already exists`);
  checkNotHidden(name);
  context.transaction.add([put('tables', { ...table, name })]);
}

async function alterStored(
  context: StatementContext,
  table: StoredTable,
  change: Exclude<TableChange, { kind: 'rename' }>,
): Promise<void> {
  switch (change.kind) {
    case 'place':
      return place(context, table, change);
    case 'addColumn':
      return redefine(context, table, await addColumn(context, table, change));
    case 'dropColumn':
      await redefine(context, table, dropColumn(context, table, change));
      return dropDependentViews(context, table, change);
    case 'addConstraint':
      return redefine(context, table, withConstraint(context, table, change.constraint));
    case 'dropConstraint':
      return redefine(context, table, dropConstraint(context, table, change));
    default:
      return redefine(context, table, alterColumn(context, table, change));
  }
}

function dropConstraint(
  context: StatementContext,
  table: StoredTable,
  { name, ifExists }: TableChange & { kind: 'dropConstraint' },
): StoredTable {
  const constraints = [
    ...table.indexes.filter(({ kind }) => kind === 'primaryKey' || kind === 'unique'),
    ...table.checks,
    ...table.references,
  ];
  const dropped = constraints.find((constraint) => constraint.name === name);
  if (!dropped) missing(context, ifExists, '42704', `constraint "${name}" of relation "${table.name}"`);
  const kept = <T>(list: readonly T[]): T[] => list.filter((item) => item !== dropped);
  return { ...table, indexes: kept(table.indexes), checks: kept(table.checks), references: kept(table.references) };
}

/** Writes every row again where it now belongs. */
async function place(
  context: StatementContext,
  old: StoredTable,
  { shard, shardKey, sortKey }: TableChange & { kind: 'place' },
): Promise<void> {
  const placement = shard === undefined && !shardKey ? old.placement : placementOf(context, old, shard, shardKey ?? []);
  const table = { ...old, placement, sortKey: sortKey ? sortKeyOf(old, sortKey) : old.sortKey };
  const rows = ownQuery(context, `SELECT ${numberedNames(old)} FROM target`, { target: numberedRelation(old) });
  const moved =
    dataOf(context.state, old.id).segments.length > 0 ? [await planWrite(context, table, rows).write()] : [];
  context.transaction.add([{ kind: 'truncate', table: old.id, cause: 'rewrite' }]);
  await redefine(context, old, table);
  await addWritten(context, moved, { cause: 'rewrite' });
}
