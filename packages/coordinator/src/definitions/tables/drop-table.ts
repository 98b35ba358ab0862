import {
  type Action,
  type Catalog,
  childrenOf,
  dependentsOf,
  drop,
  dropObjects,
  findObject,
  hasMembers,
  hasSegments,
  keyPartsOf,
  type Listed,
  labelOfObject,
  OBJECT_COLLECTIONS,
  type ObjectCollection,
  parentsOf,
  put,
  queryOf,
  type RowExpression,
  requiredBy,
  type Sequence,
  type Table,
  tableKindOf,
  unitesMembers,
  usersOf,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { labelOf, lookUpTable, missing, requireControl, written } from '../../names/lookup.ts';
import { fenceWrites } from '../../queries/fences.ts';
import type { DefinitionContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { dropDependentCubes } from '../dependent-cubes.ts';

export function dropTable(
  context: DefinitionContext,
  { keyword: kind, tables: names, ifExists, cascade }: StatementOf<'dropTable'>,
): Result {
  const tables = names.flatMap((name) => {
    const table = lookUpTable(context, name);
    if (!table) return missing(context, ifExists, '42P01', `${kind} "${written(name)}"`);
    const own = (queryOf(table) && tableKindOf(table).keyword) ?? 'table';
    if (own !== kind) {
      throw new ColonnadeError('42809', `"${table.name}" is not a ${kind}`, {
        hint: `Use DROP ${own.toUpperCase()}.`,
      });
    }
    requireControl(context, table);
    return [table];
  });
  dropTables(context, tables, cascade);
  return { tag: `DROP ${kind.toUpperCase()}` };
}

/** Partitions go with their table. CASCADE also drops its other children and its views, and takes it out of merge tables. */
export function dropTables(context: DefinitionContext, tables: readonly Table[], cascade: boolean): void {
  const doomed = new Map(tables.map((table) => [table.id, table]));
  for (const table of doomed.values()) {
    dropDependentCubes(context, table, cascade);
    if (unitesMembers(table)) fenceWrites(context, table);
    for (const child of childrenOf(context.state, table.id).filter(({ id }) => !doomed.has(id))) {
      if (!child.partition && !cascade) throw dependedOn(table, child);
      if (!child.partition) context.notices.push(`drop cascades to ${labelOf(child)}`);
      doomed.set(child.id, child);
    }
    for (const user of usersOf(context.state, table.id).filter(({ id }) => !doomed.has(id))) {
      if (!cascade) throw dependedOn(table, user);
      if (queryOf(user)) {
        doomed.set(user.id, user);
        context.notices.push(`drop cascades to ${labelOf(user)}`);
      } else if (hasMembers(user)) {
        context.transaction.add([
          put('tables', { ...user, members: user.members.filter((member) => member.table !== table.id) }),
        ]);
        context.notices.push(`${labelOf(user)} loses its member "${table.name}"`);
      }
    }
  }
  const sequences = [...context.state.sequences.values()].filter(({ ownedBy }) => doomed.has(ownedBy?.table ?? -1));
  context.transaction.add(dropActions(context.state, [...doomed.values()]));
  dropSequenceUsers(context, sequences, cascade);
  const others = OBJECT_COLLECTIONS.filter((collection) => collection !== 'tables');
  for (const object of doomed.values()) dropDependents(context, { collection: 'tables', object }, cascade, others);
}

/** For objects of any kind but tables. What needs one of them goes too with CASCADE, and without it refuses the drop. */
export function dropWithDependents(context: DefinitionContext, objects: readonly Listed[], cascade: boolean): void {
  context.transaction.add(dropObjects(objects));
  for (const object of objects) dropDependents(context, object, cascade, OBJECT_COLLECTIONS);
}

/** For sequences that have gone with their tables or columns. */
export function dropSequenceUsers(context: DefinitionContext, gone: readonly Sequence[], cascade: boolean): void {
  for (const object of gone) dropDependents(context, { collection: 'sequences', object }, cascade, OBJECT_COLLECTIONS);
}

function dropDependents(
  context: DefinitionContext,
  dropped: Listed,
  cascade: boolean,
  among: ObjectCollection[],
): void {
  for (const dependent of dependentsOf(context.state, [dropped.object.id], among)) {
    if (!findObject(context.state, dependent.object.id)) continue;
    const table = context.state.tables.get(dependent.object.id);
    const refusal = `cannot drop ${labelOfObject(dropped)} because ${labelOfObject(dependent)} depends on it`;
    if (!cascade) throw new ColonnadeError('2BP01', refusal, { hint: 'Use DROP … CASCADE.' });
    const spared = table && withoutRulesUsing(withoutDefaultsUsing(table, dropped.object.id), dropped.object.id);
    if (spared && !requiredBy({ collection: 'tables', object: spared }).includes(dropped.object.id)) {
      context.notices.push(`drop cascades to default values, checks or indexes of ${labelOf(spared)}`);
      context.transaction.add([put('tables', spared)]);
      continue;
    }
    // PostgreSQL would drop only a column, and keep the rows.
    if (table && !queryOf(table)) throw new ColonnadeError('0A000', refusal, { hint: 'Alter the table first.' });
    context.notices.push(`drop cascades to ${labelOfObject(dependent)}`);
    if (table) dropTables(context, [table], true);
    else dropWithDependents(context, [dependent], true);
  }
}

function withoutDefaultsUsing(table: Table, id: number): Table {
  const columns = table.columns.map((column) =>
    column.defaultTypes?.some(({ type }) => type === id)
      ? { ...column, default: undefined, defaultZone: undefined, defaultTypes: undefined }
      : column,
  );
  return { ...table, columns };
}

function withoutRulesUsing(table: Table, id: number): Table {
  if (!hasSegments(table)) return table;
  const isFree = (expression: RowExpression | undefined): boolean =>
    !expression?.types?.some(({ type }) => type === id);
  const indexes = table.indexes.filter(
    (index) => isFree(index.where) && keyPartsOf(index).every(({ expression }) => isFree(expression)),
  );
  return { ...table, indexes, checks: table.checks.filter(isFree) };
}

/** A parent that stays is put again, as whenever a child comes or goes. */
export function dropActions(catalog: Catalog, tables: readonly Table[]): Action[] {
  const ids = new Set(tables.map(({ id }) => id));
  const parents = new Set(tables.flatMap((table) => parentsOf(catalog, table)).filter(({ id }) => !ids.has(id)));
  const cubes = [...catalog.cubes.values()].filter(
    (cube) => cube.kind === 'data' && cube.tables.some(({ table }) => ids.has(table)),
  );
  return [
    ...cubes.map(({ id }) => drop('cubes', id)),
    ...[...parents].map((parent) => put('tables', parent)),
    ...[...ids].map((id) => drop('tables', id)),
  ];
}

function dependedOn(table: Table, user: Table): ColonnadeError {
  const first = hasMembers(user) ? 'Take it out first with ALTER TABLE … DROP TABLE' : `Drop ${labelOf(user)} first`;
  return new ColonnadeError('2BP01', `cannot drop ${labelOf(table)} because ${labelOf(user)} depends on it`, {
    hint: `${first}, or use DROP … CASCADE.`,
  });
}
