import { type Child, findTable, type StoredTable, type Table } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { bindTableQuery, type TableDefinition } from '@colonnade/sql';
import { kindOf, requireAdmin, schemaForNew } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import { withType } from '../../names/types.ts';
import type { BindingContext, DefinitionContext, Using, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { numberColumns } from '../../tables/columns.ts';
import { placedLike } from '../../tables/inherit.ts';
import { withSchedule } from '../../tables/intervals.ts';
import { addWritten } from '../../writes/add-written.ts';
import { makeDuePartitions } from '../../writes/make-partitions.ts';
import { planWrite } from '../../writes/store.ts';
import { createChild, mergeColumns, parentsNamed } from '../children/create-child.ts';
import { defineForeignTable, inferredColumns } from '../foreign/foreign-tables.ts';
import { withNewSequences } from '../sequences/columns.ts';
import { withCheckedDefault, withConstraint, withDefault } from './constraints.ts';
import { defineRemoteTable } from './create-remote-table.ts';
import { withGenerations } from './generated.ts';
import { copyAttachments, type Model, modelsNamed, withModelColumns, withModelRules } from './like.ts';
import { addTable, type NewTable, newTable } from './new-table.ts';
import { partitionKey } from './partition-key.ts';
import { withStorage } from './place.ts';
import { withParameters } from './tuning.ts';

type Definition = Pick<
  StatementOf<'createTable'>,
  'table' | 'columns' | 'definition' | 'constraints' | 'temporary' | 'parents' | 'partition' | 'likes'
>;

export async function createTable(
  context: WriteContext & Using<'seal'>,
  statement: StatementOf<'createTable'>,
): Promise<Result> {
  if (!(await skipped(context, statement))) await defineTable(context, statement);
  return { tag: statement.definition.kind === 'foreign' ? 'CREATE FOREIGN TABLE' : 'CREATE TABLE' };
}

export async function createTableAs(
  context: WriteContext & Using<'seal'>,
  statement: StatementOf<'createTableAs'>,
): Promise<Result> {
  const query = bindTableQuery(statement.query, bindContext(context));
  if (await skipped(context, statement)) return { tag: 'CREATE TABLE AS' };
  if (statement.columnNames.length > query.columns.length)
    throw new ColonnadeError('42601', 'too many column names were specified');
  const columns = query.columns.map(({ type }, at) => ({
    name: present(statement.columnNames[at] ?? query.names[at]),
    type,
    notNull: false,
  }));
  const table = (await defineTable(context, { ...statement, columns, constraints: [] })) as StoredTable;
  if (!statement.withData) return { tag: 'CREATE TABLE AS' };
  const rowCount = await addWritten(context, [await planWrite(context, table, query).write()], { cause: 'insert' });
  return { tag: `SELECT ${rowCount}`, rowCount };
}

async function skipped(
  context: DefinitionContext,
  { table, temporary, ifNotExists }: StatementOf<'createTable' | 'createTableAs'>,
): Promise<boolean> {
  if (!ifNotExists || !findTable(context.state, (await schemaForNew(context, table, temporary)).id, table.name))
    return false;
  context.notices.push(`relation "${table.name}" already exists, skipping`);
  return true;
}

export async function defineTable(context: WriteContext & Using<'seal'>, statement: Definition): Promise<Table> {
  const { table, definition, constraints } = statement;
  if ('refresh' in definition && definition.refresh)
    throw new ColonnadeError('22023', 'only a materialized view has the parameter "refresh"');
  const models = modelsNamed(context, statement.likes);
  const own = statement.columns.map((column) => withDefault(context, withType(context, column), column.default));
  const declared = withModelColumns(context, own, models);
  const isBare = declared.length === 0 && !statement.partition && !statement.parents?.length;
  const columns = definition.kind === 'foreign' && isBare ? await inferredColumns(context, definition) : declared;
  if (definition.kind === 'remote') requireAdmin(context, 'create a remote table');
  const schema = await schemaForNew(context, table, statement.temporary);
  const parents = parentsNamed(context, statement);
  const numbered = await withNewSequences(context, schema, table.name, columns);
  const plain = await newTable(
    context,
    schema,
    table.name,
    numberColumns(mergeColumns(context, parents, { ...statement, columns: numbered.columns })).map((column) =>
      withCheckedDefault(context, column),
    ),
  );
  const base = withGenerations(context, plain, statement.columns);
  if (definition.kind !== 'stored' && base.columns.some(({ generated }) => generated))
    throw unsupported(`a generated column in a ${kindOf(definition)}`);
  if (definition.kind !== 'stored' && models.some(({ including }) => including.length > 0))
    throw unsupported(`LIKE … INCLUDING for a ${kindOf(definition)}`);
  const add = async (child: Child): Promise<Table> => {
    const added = parents.length > 0 ? await createChild(context, child, parents, statement) : addTable(context, child);
    numbered.own(added);
    for (const model of models) await copyAttachments(context, added, model);
    await makeDuePartitions(context, added.id);
    return added;
  };
  if (definition.kind === 'stored')
    return add(storedTable(context, base, definition, { constraints, models }, statement.partition && parents[0]));
  if (schema.session) throw unsupported(`a temporary ${kindOf(definition)}`);
  if (definition.kind === 'foreign') return add(defineForeignTable(context, base, definition, constraints));
  if (constraints.length > 0 || columns.some(({ notNull }) => notNull)) {
    throw unsupported(`a constraint on a ${kindOf(definition)}`, { hint: 'Put it on the tables that hold the rows.' });
  }
  return addTable(
    context,
    definition.kind === 'remote'
      ? await defineRemoteTable(context, base, definition)
      : parentTable(context, base, definition),
  );
}

/** A partition is placed as its `parent` is, unless it says otherwise. */
function storedTable(
  context: BindingContext,
  base: NewTable,
  definition: TableDefinition & { kind: 'stored' },
  { constraints, models }: Pick<Definition, 'constraints'> & { readonly models: readonly Model[] },
  parent: StoredTable | undefined,
): StoredTable {
  const rules = { indexes: [], checks: [], references: [] };
  const bare: StoredTable = {
    ...base,
    ...rules,
    kind: 'stored',
    placement: { kind: 'mirror' },
    sortKey: [],
    lastColumnId: base.columns.length,
    partitionBy: partitionKey(context, base, definition.partitionBy),
    parameters: withParameters(undefined, definition.parameters),
    unlogged: definition.unlogged,
    onCommit: definition.onCommit,
  };
  const modelled = models.reduce((soFar, model) => withModelRules(context, soFar, model), bare);
  // A foreign key may refer to a primary key that is written after it.
  const ordered = constraints.toSorted((a, b) => Number(a.kind === 'reference') - Number(b.kind === 'reference'));
  const table = withSchedule(
    ordered.reduce((soFar, constraint) => withConstraint(context, soFar, constraint), modelled),
    definition,
  );
  if (!parent) return withStorage(context, table, definition);
  const [shardKey, sortKey] = [definition.shardKey, definition.sortKey].map((key) =>
    key.length > 0 ? key : undefined,
  );
  return withStorage(context, placedLike(parent, table), { ...definition, shardKey, sortKey });
}

function parentTable(
  context: BindingContext,
  base: NewTable,
  definition: TableDefinition & { kind: 'merge' | 'replica' },
): Table {
  if (definition.kind === 'replica') return { ...base, kind: 'replica', members: [] };
  return { ...base, kind: 'merge', members: [], partitionBy: partitionKey(context, base, definition.partitionBy) };
}
