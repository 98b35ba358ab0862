import {
  BOOLEAN,
  childrenOf,
  hashFamily,
  hasSegments,
  type Index,
  isPartitioned,
  type KeyPart,
  put,
  type StoredTable,
  tablesIn,
  valueOfPart,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { TableName } from '@colonnade/sql';
import {
  lookUpTable,
  missing,
  requireControl,
  requireStored,
  requireTable,
  schemasToSearch,
  written,
} from '../../names/lookup.ts';
import type { BindingContext, NameContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { addIndex, keptOptions, relationNames } from '../../tables/indexes.ts';
import { keyParts, rowValue } from '../../tables/key-parts.ts';
import { checkLiveStorage } from '../../tables/live-storage.ts';
import { passDown } from '../children/pass-down.ts';
import { redefine } from './redefine.ts';

export interface FoundIndex {
  readonly table: StoredTable;
  readonly index: Index;
}

/** Nothing is built now: each node indexes a segment when a lookup first needs it. */
export async function createIndex(context: WriteContext, statement: StatementOf<'createIndex'>): Promise<Result> {
  const { name, unique, ifNotExists } = statement;
  const old = requireStored(requireTable(context, statement.table, 'control'), 'indexed', true);
  if (statement.concurrently) checkConcurrent(context, 'CREATE', old);
  if (ifNotExists && name !== undefined && relationNames(context, old.schema).includes(name)) {
    context.notices.push(`relation "${name}" already exists, skipping`);
    return { tag: 'CREATE INDEX' };
  }
  const indexed = addIndex(context, old, { ...indexOf(context, old, statement), name });
  const table = statement.table.only ? awaitingParts(context, old, indexed) : indexed;
  if (table.materialized?.live) checkLiveStorage(table);
  if (unique) await redefine(context, old, table);
  else context.transaction.add([put('tables', table)]);
  await passDown(context, table.id, false);
  return { tag: 'CREATE INDEX' };
}

function indexOf(
  context: BindingContext,
  table: StoredTable,
  statement: StatementOf<'createIndex'>,
): Omit<Index, 'name'> {
  const { method, unique } = statement;
  const parts = keyParts(context, table, statement.parts, 'index expression');
  for (const part of parts) checkOperatorClass(table, part, unique);
  const where =
    statement.where === undefined ? undefined : rowValue(context, table, statement.where, 'index predicate', BOOLEAN);
  const isPlain =
    !where &&
    ['btree', 'hash'].includes(method) &&
    parts.every((part) => !part.expression && hashFamily(valueOfPart(table, part).type));
  const columns = isPlain ? [...new Set(parts.flatMap(({ column }) => column ?? []))] : [];
  const saysAll = columns.length === parts.length && parts.every((part) => Object.keys(part).length === 1);
  return {
    kind: unique ? 'uniqueIndex' : 'index',
    columns,
    ...(!saysAll && { parts }),
    ...(where && { where }),
    ...(method !== 'btree' && { method }),
    ...keptOptions(table, statement),
  };
}

/** Only in a unique index could a class change an answer, by what it takes for equal. */
function checkOperatorClass(table: StoredTable, part: KeyPart, unique: boolean): void {
  const name = part.operatorClass;
  if (name === undefined) return;
  if (!/_ops\b/.test(name)) throw new ColonnadeError('42704', `operator class "${name}" does not exist`);
  const { kind } = valueOfPart(table, part).type;
  const family = /^(?:\w+\.)?(bpchar|citext)_/.exec(name)?.[1];
  const expected = kind === 'char' ? 'bpchar' : kind === 'citext' ? kind : undefined;
  if (unique && (family !== expected || (!family && name.includes('.'))))
    throw unsupported(`operator class "${name}" in this unique index`);
}

/** The indexes that are made on ONLY a table with partitions are not valid until each of those has attached its part. */
export function awaitingParts({ state }: NameContext, old: StoredTable, table: StoredTable): StoredTable {
  if (!isPartitioned(table) || childrenOf(state, table.id).length === 0) return table;
  const isNew = ({ name }: Index): boolean => !old.indexes.some((was) => was.name === name);
  return { ...table, indexes: table.indexes.map((index) => (isNew(index) ? { ...index, invalid: true } : index)) };
}

/** No index makes a writer wait, so the word changes nothing. It is still refused where PostgreSQL refuses it. */
function checkConcurrent({ session }: NameContext, verb: string, table: StoredTable): void {
  if (session?.block && !session.block.implicit)
    throw new ColonnadeError('25001', `${verb} INDEX CONCURRENTLY cannot run inside a transaction block`);
  if (isPartitioned(table)) throw unsupported(`${verb} INDEX CONCURRENTLY on a partitioned table`);
}

/** One that the user may change. */
export function lookUpIndex(context: NameContext, name: TableName): FoundIndex | undefined {
  const tables = schemasToSearch(context, name).flatMap(({ id }) => tablesIn(context.state, [id]));
  for (const table of tables.filter(hasSegments)) {
    const index = table.indexes.find((other) => other.name === name.name);
    if (!index) continue;
    requireControl(context, table);
    return { table, index };
  }
  if (lookUpTable(context, name)) throw new ColonnadeError('42809', `"${name.name}" is not an index`);
  return undefined;
}

export async function dropIndex(
  context: WriteContext,
  { names, ifExists, concurrently }: StatementOf<'dropIndex'>,
): Promise<Result> {
  for (const name of names) {
    const found = lookUpIndex(context, name);
    if (!found) {
      missing(context, ifExists, '42704', `index "${written(name)}"`);
      continue;
    }
    const { table, index } = found;
    if (concurrently) checkConcurrent(context, 'DROP', table);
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
