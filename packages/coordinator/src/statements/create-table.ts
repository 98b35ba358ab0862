import {
  currentLayout,
  findTable,
  hashFamily,
  type Placement,
  type Table,
  type TableColumn,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { checkComparable, type TableDefinition } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { kindOf, schemaForNew } from '../names/lookup.ts';
import { defineRemoteTable } from './create-remote-table.ts';
import { addTable, type NewTable, newTable, numberColumns } from './new-table.ts';
import type { Result, StatementOf } from './result.ts';

const UNPARTITIONABLE = ['numeric', 'interval', 'json', 'array'];

export async function createTable(context: StatementContext, statement: StatementOf<'createTable'>): Promise<Result> {
  const { table, ifNotExists } = statement;
  if (ifNotExists && findTable(context.state, schemaForNew(context, table).id, table.name)) {
    context.notices.push(`relation "${table.name}" already exists, skipping`);
  } else await defineTable(context, statement);
  return { tag: 'CREATE TABLE' };
}

export async function defineTable(
  context: StatementContext,
  { table, columns, definition }: Pick<StatementOf<'createTable'>, 'table' | 'columns' | 'definition'>,
): Promise<Table> {
  if (definition.kind === 'remote') context.requireAdmin('create a remote table');
  const base = newTable(context, schemaForNew(context, table), table.name, numberColumns(columns));
  if (definition.kind !== 'stored' && columns.some(({ notNull }) => notNull)) {
    throw unsupported(`NOT NULL in a ${kindOf(definition)}`, { hint: 'Put it on the tables that hold the rows.' });
  }
  return addTable(context, await ofKind(context, base, definition));
}

async function ofKind(context: StatementContext, base: NewTable, definition: TableDefinition): Promise<Table> {
  switch (definition.kind) {
    case 'stored': {
      const sortKey = definition.sortKey.map((name) => keyColumn(base, name, 'sort_key'));
      for (const { type } of sortKey) checkComparable(type, 'ordering');
      return {
        ...base,
        kind: 'stored',
        placement: placementOf(context, base, definition),
        sortKey: sortKey.map(({ id }) => id),
      };
    }
    case 'remote':
      return defineRemoteTable(context, base, definition);
    case 'replica':
      return { ...base, kind: 'replica', members: [] };
    case 'merge': {
      if (!definition.partitionBy) return { ...base, kind: 'merge', members: [] };
      const { id, type } = keyColumn(base, definition.partitionBy.column, 'PARTITION BY');
      if (UNPARTITIONABLE.includes(type.kind)) throw unsupported(`partitioning by a column of type ${typeName(type)}`);
      return { ...base, kind: 'merge', members: [], partitionBy: { kind: definition.partitionBy.kind, column: id } };
    }
  }
}

function placementOf(
  context: StatementContext,
  table: NewTable,
  { shard, shardKey }: TableDefinition & { kind: 'stored' },
): Placement {
  const { state } = context;
  if (shard !== undefined && shardKey.length > 0)
    throw new ColonnadeError('42P16', 'a table has shard or shard_key, not both');
  if (shard === 'all') return { kind: 'mirror' };
  if (shard !== undefined) {
    if (state.shards.has(shard)) return { kind: 'single', shard };
    throw new ColonnadeError('42704', `shard ${shard} does not exist`, {
      hint: `The shards are ${[...state.shards.keys()].join(', ')}.`,
    });
  }
  const key = shardKey.map((name) => {
    const { id, type } = keyColumn(table, name, 'shard_key');
    if (hashFamily(type)) return id;
    throw new ColonnadeError('42804', `column "${name}" of type ${typeName(type)} cannot be a shard key`);
  });
  return { kind: 'sharded', layout: currentLayout(state).id, key };
}

function keyColumn(table: NewTable, name: string, clause: string): TableColumn {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column) return column;
  throw new ColonnadeError('42703', `column "${name}" named in ${clause} does not exist`);
}
