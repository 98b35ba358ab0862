// Adding constraints and indexes to a stored table's definition.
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
import {
  type BindContext,
  bindTableExpression,
  type ConstraintDefinition,
  describeCheck,
  freezeMoments,
} from '@colonnade/sql';
import { requireColumn, requireTable, schemaOf } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import type { StatementContext } from '../../session/context.ts';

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

/** Gives the column a default that is written now, or none. */
export function withDefault<Column>(context: StatementContext, column: Column, sql: string | undefined): Column {
  return { ...column, default: sql, defaultZone: sql === undefined ? undefined : context.settings.timeZone };
}

/** Checks the column's default, and gives it the form in which it is kept. */
export function withCheckedDefault(context: StatementContext, column: TableColumn): TableColumn {
  const sql = column.default;
  if (sql === undefined) return column;
  const bind = (binding: BindContext): unknown => bindTableExpression(sql, [], column.type, binding);
  bind(bindContext(context));
  return { ...column, default: freezeMoments(sql, bindContext(context), bind) };
}

export function withConstraint(
  context: StatementContext,
  table: StoredTable,
  constraint: ConstraintDefinition,
): StoredTable {
  if (constraint.kind === 'check') return withCheck(context, table, constraint);
  return constraint.kind === 'reference'
    ? withReference(context, table, constraint)
    : withIndex(context, table, constraint);
}

function withCheck(
  context: StatementContext,
  table: StoredTable,
  { sql, noInherit, name }: ConstraintDefinition & { readonly kind: 'check' },
): StoredTable {
  if (noInherit && table.partitionBy)
    throw new ColonnadeError('42P16', `cannot add NO INHERIT constraint to partitioned table "${table.name}"`);
  const check = describeCheck(sql, { ...table, schema: schemaOf(context, table).name }, bindContext(context));
  const columns = check.columns.length === 1 ? check.columns.map((column) => column.name) : [];
  const named = { ...check, noInherit, name: nameFor(context, table, { kind: 'check', name, columns }) };
  return { ...table, checks: [...table.checks, named] };
}

function withReference(
  context: StatementContext,
  table: StoredTable,
  constraint: ConstraintDefinition & { readonly kind: 'reference' },
): StoredTable {
  const { name, schema = schemaOf(context, table).name } = constraint.table;
  const isOwn = name === table.name && schema === schemaOf(context, table).name;
  const other = isOwn ? table : requireTable(context, constraint.table, 'select');
  const primary = other.kind === 'stored' ? other.indexes.find(({ kind }) => kind === 'primaryKey') : undefined;
  const named = constraint.referenced.map((column) => requireColumn(other, column).id);
  const referenced = named.length > 0 ? named : primary?.columns;
  if (!referenced) throw new ColonnadeError('42704', `there is no primary key for referenced table "${other.name}"`);
  const columns = constraint.columns.map((column) => requireColumn(table, column).id);
  if (columns.length !== referenced.length)
    throw new ColonnadeError('42830', 'number of referencing and referenced columns for foreign key disagree');
  const reference = {
    name: nameFor(context, table, constraint),
    columns,
    table: other.id,
    referenced,
  };
  return { ...table, references: [...table.references, reference] };
}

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

function nameFor(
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
