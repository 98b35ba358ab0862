// Adding an index to a table's definition, and naming indexes and constraints.

import {
  type Catalog,
  hashFamily,
  type Index,
  relationNamesOf,
  type StoredTable,
  type TableColumn,
  tablesIn,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { requireColumn } from '../names/lookup.ts';

/** Naming an index needs no statement. */
interface Known {
  readonly state: Catalog;
}

const SUFFIXES = {
  primaryKey: 'pkey',
  unique: 'key',
  uniqueIndex: 'idx',
  index: 'idx',
  check: 'check',
  reference: 'fkey',
};

interface Named {
  readonly name?: string | undefined;
  readonly columns: readonly string[];
}

export function withIndex(context: Known, table: StoredTable, index: Named & Pick<Index, 'kind'>): StoredTable {
  const { kind } = index;
  const keyed = index.columns.map((name) => requireColumn(table, name));
  const unfit = keyed.find(({ type }) => !hashFamily(type));
  if (unfit)
    throw new ColonnadeError(
      '42704',
      `column "${unfit.name}" of type ${typeName(unfit.type)} cannot be in a key or an index`,
    );
  if (kind === 'primaryKey' && table.indexes.some((other) => other.kind === kind)) {
    throw new ColonnadeError('42P16', `multiple primary keys for table "${table.name}" are not allowed`);
  }
  if (kind !== 'index') checkCoversPartitionKey(table, keyed);
  const name = nameFor(context, table, kind === 'primaryKey' ? { ...index, columns: [] } : index);
  const columns = table.columns.map((column) =>
    kind === 'primaryKey' && keyed.includes(column) ? { ...column, notNull: true } : column,
  );
  return {
    ...table,
    columns,
    indexes: [...table.indexes, { kind, name, columns: [...new Set(keyed.map(({ id }) => id))] }],
  };
}

/** Equal keys are then in one partition, which can check them by itself. */
function checkCoversPartitionKey({ partitionBy, columns, name }: StoredTable, key: readonly TableColumn[]): void {
  if (!partitionBy || key.some(({ id }) => id === partitionBy.column)) return;
  const lacked = present(columns.find(({ id }) => id === partitionBy.column)).name;
  throw new ColonnadeError('0A000', 'unique constraint on partitioned table must include all partitioning columns', {
    detail: `The key of table "${name}" lacks column "${lacked}".`,
  });
}

/** The names of the schema's tables and indexes. */
export function relationNames(context: Known, schema: number): string[] {
  return tablesIn(context.state, [schema]).flatMap(relationNamesOf);
}

export function nameFor(
  context: Known,
  table: StoredTable,
  { kind, name, columns }: Named & { kind: keyof typeof SUFFIXES },
): string {
  const isIndex = kind !== 'check' && kind !== 'reference';
  const own = [...table.indexes, ...table.checks, ...table.references].map((other) => other.name);
  const taken = new Set([...own, ...(isIndex ? relationNames(context, table.schema) : [])]);
  if (name !== undefined && taken.has(name)) {
    throw new ColonnadeError(
      isIndex ? '42P07' : '42710',
      `${isIndex ? 'relation' : 'constraint'} "${name}" already exists`,
    );
  }
  return name ?? freeName([table.name, ...columns].join('_'), SUFFIXES[kind], taken);
}

const NAME_BYTES = 63;

/** A name that is not taken, and that a statement can spell: the parser cuts off a longer one. */
export function freeName(stem: string, suffix: string, taken: ReadonlySet<string>): string {
  for (let number = 0; ; number++) {
    const end = `_${suffix}${number || ''}`;
    const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(NAME_BYTES - end.length));
    const name = stem.slice(0, read) + end;
    if (!taken.has(name)) return name;
  }
}
