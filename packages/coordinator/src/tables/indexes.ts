// Adding an index to a table's definition, and naming indexes and constraints.

import {
  type Catalog,
  descriptionOf,
  freeName,
  hashFamily,
  type Index,
  isConstraint,
  type KeyPart,
  keyPartsOf,
  partitionPartsOf,
  relationNamesIn,
  type SqlType,
  type StoredTable,
  typeName,
  valueOfPart,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { KeyOptions } from '@colonnade/sql';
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

/** For a key on columns by their names. */
export function withIndex(
  context: Known,
  table: StoredTable,
  index: Named & KeyOptions & Pick<Index, 'kind'>,
): StoredTable {
  const columns = index.columns.map((name) => requireColumn(table, name).id);
  return addIndex(context, table, { kind: index.kind, name: index.name, columns, ...keptOptions(table, index) });
}

export function keptOptions(table: StoredTable, { include, nullsNotDistinct, parameters }: KeyOptions): Partial<Index> {
  return {
    ...(include && { include: include.map((name) => requireColumn(table, name).id) }),
    ...(nullsNotDistinct && { nullsNotDistinct }),
    ...(parameters && { parameters }),
  };
}

export function addIndex(
  context: Known,
  table: StoredTable,
  index: Omit<Index, 'name'> & Pick<Named, 'name'>,
): StoredTable {
  const { kind, include = [] } = index;
  const parts = keyPartsOf(index);
  checkIndexable(table, index);
  if (kind === 'primaryKey' && table.indexes.some((other) => other.kind === kind)) {
    throw new ColonnadeError('42P16', `multiple primary keys for table "${table.name}" are not allowed`);
  }
  if (kind !== 'index') checkCoversPartitionKey(table, parts);
  const named =
    kind === 'primaryKey' ? [] : indexColumnNames(table, [...parts, ...include.map((column) => ({ column }))]);
  const name = nameFor(context, table, { kind, name: index.name, columns: named });
  const columns = table.columns.map((column) =>
    kind === 'primaryKey' && index.columns.includes(column.id) ? { ...column, notNull: true } : column,
  );
  return { ...table, columns, indexes: [...table.indexes, { ...index, name }] };
}

/** A unique key is claimed by its hash. Any other btree needs only what PostgreSQL's would. */
export function checkIndexable(table: StoredTable, index: Omit<Index, 'name'>): void {
  const fits = (type: SqlType): boolean =>
    index.kind === 'index' ? !!index.method || descriptionOf(type).equality !== 'none' : !!hashFamily(type);
  const unfit = keyPartsOf(index)
    .map((part) => valueOfPart(table, part))
    .find(({ type }) => !fits(type));
  if (!unfit) return;
  throw new ColonnadeError(
    '42704',
    `column "${unfit.name}" of type ${typeName(unfit.type)} cannot be in a key or an index`,
  );
}

/** What an index calls its columns. A name that comes again is numbered. */
export function indexColumnNames(table: Pick<StoredTable, 'columns'>, parts: readonly KeyPart[]): string[] {
  const names = parts.map((part) => valueOfPart(table, part).name);
  return names.map((name, at) => `${name}${names.slice(0, at).filter((other) => other === name).length || ''}`);
}

/** Equal keys are then in one partition, which can check them by itself. */
function checkCoversPartitionKey(table: StoredTable, key: readonly KeyPart[]): void {
  const lacked = partitionPartsOf(table.partitionBy).find(
    (part) => part.expression || !key.some(({ column }) => column === part.column),
  );
  if (!lacked) return;
  throw new ColonnadeError('0A000', 'unique constraint on partitioned table must include all partitioning columns', {
    detail: lacked.expression
      ? `Table "${table.name}" is partitioned by an expression.`
      : `The key of table "${table.name}" lacks column "${valueOfPart(table, lacked).name}".`,
  });
}

/** The names of the schema's tables, indexes and sequences. */
export function relationNames(context: Known, schema: number): string[] {
  return relationNamesIn(context.state, schema);
}

export function nameFor(
  context: Known,
  table: StoredTable,
  { kind, name, columns }: Named & { kind: keyof typeof SUFFIXES },
): string {
  const isIndex = kind !== 'check' && kind !== 'reference';
  // An index that is no constraint shares its name's space only with other relations.
  const constraints = kind === 'index' || kind === 'uniqueIndex' ? [] : [...table.checks, ...table.references];
  const own = [...table.indexes.filter((index) => isIndex || isConstraint(index)), ...constraints].map(
    (other) => other.name,
  );
  const taken = new Set([...own, ...(isIndex ? relationNames(context, table.schema) : [])]);
  if (name !== undefined && taken.has(name)) {
    const isRelation = isIndex && !constraints.some((other) => other.name === name);
    throw new ColonnadeError(
      isRelation ? '42P07' : '42710',
      `${isRelation ? 'relation' : 'constraint'} "${name}" already exists`,
    );
  }
  return name ?? freeName([table.name, ...columns].join('_'), SUFFIXES[kind], taken);
}
