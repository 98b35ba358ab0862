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
  type Listed,
  labelOfObject,
  parentsOf,
  put,
  queryOf,
  readersOfColumn,
  requiredBy,
  type Sequence,
  sequencesOwnedBy,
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
import { hasColumn } from '../../tables/columns.ts';
import { dropDependentCubes } from '../dependent-cubes.ts';
import { tableWithout, typeWithout } from './remains.ts';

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
  for (const object of doomed.values()) dropDependents(context, { collection: 'tables', object }, cascade);
}

/** For objects of any kind but tables. What needs one of them goes too with CASCADE, and without it refuses the drop. */
export function dropWithDependents(context: DefinitionContext, objects: readonly Listed[], cascade: boolean): void {
  context.transaction.add(dropObjects(objects));
  for (const object of objects) dropDependents(context, object, cascade);
}

/** For sequences that have gone with their tables or columns. */
export function dropSequenceUsers(context: DefinitionContext, gone: readonly Sequence[], cascade: boolean): void {
  for (const object of gone) dropDependents(context, { collection: 'sequences', object }, cascade);
}

export function dropDependentViews(context: DefinitionContext, table: Table, name: string, cascade: boolean): void {
  const id = table.columns.find((column) => column.name === name)?.id;
  const { views: broken, routines, policies } = readersOfColumn(context.state, table.id, id);
  const others = [
    ...routines.map((object): Listed => ({ collection: 'routines', object })),
    ...policies.map((object): Listed => ({ collection: 'rowPolicies', object })),
  ];
  const first = broken[0] ? labelOf(broken[0]) : others[0] && labelOfObject(others[0]);
  if (first && !cascade) {
    throw new ColonnadeError(
      '2BP01',
      `cannot drop column ${name} of table ${table.name} because ${first} depends on it`,
      {
        hint: 'Drop that first, or use DROP … CASCADE.',
      },
    );
  }
  for (const view of broken) context.notices.push(`drop cascades to ${labelOf(view)}`);
  dropDependentCubes(context, table, cascade, name);
  dropTables(context, broken, true);
  const left = others.filter(({ object }) => findObject(context.state, object.id));
  for (const other of left) context.notices.push(`drop cascades to ${labelOfObject(other)}`);
  dropWithDependents(context, left, true);
}

function dropDependents(context: DefinitionContext, dropped: Listed, cascade: boolean): void {
  const { id } = dropped.object;
  for (const { object } of dependentsOf(context.state, [id])) {
    const dependent = findObject(context.state, object.id);
    if (!dependent || !requiredBy(dependent).includes(id)) continue;
    const refusal = `cannot drop ${labelOfObject(dropped)} because ${labelOfObject(dependent)} depends on it`;
    if (!cascade) throw new ColonnadeError('2BP01', refusal, { hint: 'Use DROP … CASCADE.' });
    const [table, type] = [context.state.tables.get(object.id), context.state.types.get(object.id)];
    const [tableLeft, typeLeft] = [table && tableWithout(context, table, id), type && typeWithout(context, type, id)];
    context.notices.push(`drop cascades to ${tableLeft || typeLeft ? 'parts of ' : ''}${labelOfObject(dependent)}`);
    if (table && tableLeft) narrow(context, table, tableLeft);
    else if (table) dropTables(context, [table], true);
    else if (typeLeft) context.transaction.add([put('types', typeLeft)]);
    else dropWithDependents(context, [dependent], true);
  }
}

function narrow(context: DefinitionContext, old: Table, table: Table): void {
  const sequences = sequencesOwnedBy(context.state, old.id);
  const lost = old.columns.filter(({ name }) => !hasColumn(table, name));
  context.transaction.add([put('tables', table)]);
  if (hasSegments(table)) context.transaction.add([{ kind: 'constrain', table: table.id, checked: false }]);
  for (const { name } of lost) dropDependentViews(context, old, name, true);
  dropSequenceUsers(
    context,
    sequences.filter(({ id }) => !context.state.sequences.has(id)),
    true,
  );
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
