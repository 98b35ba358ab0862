import { hasSegments, isPartitioned, put, type StoredTable, tablesIn } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { missing, requireControl, requireStored, requireTable, schemasToSearch, written } from '../../names/lookup.ts';
import type { WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { relationNames, withIndex } from '../../tables/indexes.ts';
import { passDown } from '../children/pass-down.ts';
import { redefine } from './redefine.ts';

/** Nothing is built now: each node indexes a segment when a lookup first needs it. */
export async function createIndex(
  context: WriteContext,
  { name, columns, unique, ifNotExists, ...statement }: StatementOf<'createIndex'>,
): Promise<Result> {
  const table = requireStored(requireTable(context, statement.table, 'control'), 'indexed', true);
  if (statement.table.only && isPartitioned(table)) throw unsupported('an index on ONLY a partitioned table');
  if (ifNotExists && name !== undefined && relationNames(context, table.schema).includes(name)) {
    context.notices.push(`relation "${name}" already exists, skipping`);
  } else if (unique) await redefine(context, table, withIndex(context, table, { kind: 'uniqueIndex', name, columns }));
  else context.transaction.add([put('tables', withIndex(context, table, { kind: 'index', name, columns }))]);
  await passDown(context, table.id, false);
  return { tag: 'CREATE INDEX' };
}

export async function dropIndex(context: WriteContext, { names, ifExists }: StatementOf<'dropIndex'>): Promise<Result> {
  for (const name of names) {
    const named = ({ indexes }: StoredTable) => indexes.find((index) => index.name === name.name);
    const tables = schemasToSearch(context, name).flatMap(({ id }) => tablesIn(context.state, [id]));
    const table = tables.filter(hasSegments).find(named);
    const index = table && named(table);
    if (!table || !index) {
      missing(context, ifExists, '42704', `index "${written(name)}"`);
      continue;
    }
    requireControl(context, table);
    if (index.partOf)
      throw new ColonnadeError('2BP01', `cannot drop index ${index.name} because index ${index.partOf} requires it`);
    if (index.kind === 'primaryKey' || index.kind === 'unique') {
      throw new ColonnadeError(
        '2BP01',
        `cannot drop index ${index.name} because a constraint of table ${table.name} requires it`,
        {
          hint: 'Use ALTER TABLE … DROP CONSTRAINT.',
        },
      );
    }
    context.transaction.add([put('tables', { ...table, indexes: table.indexes.filter((other) => other !== index) })]);
    await passDown(context, table.id, false);
  }
  return { tag: 'DROP INDEX' };
}
