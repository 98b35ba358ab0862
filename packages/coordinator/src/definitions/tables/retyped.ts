// What becomes of a table's definition when columns change their types, and what stands in the way of that.

import {
  type Child,
  columnsIndexedBy,
  cubesIn,
  definitionIdOf,
  hashFamily,
  hasSegments,
  type Index,
  keyPartsOf,
  partitioningColumns,
  readersOfColumn,
  type StoredTable,
  type TableColumn,
  typeName,
  valueOfPart,
} from '@colonnade/catalog';
import { columnsUsed } from '@colonnade/cube';
import { ColonnadeError } from '@colonnade/protocol';
import {
  bindCheck,
  canCoerce,
  checkComparable,
  checkImmutable,
  generatedFrom,
  isInteger,
  isString,
  type TypeChange,
} from '@colonnade/sql';
import { labelOf, requireColumn } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { checkIndexable } from '../../tables/indexes.ts';
import { withCheckedDefault } from './constraints.ts';
import { checkNotMember } from './drop-column.ts';

export function checkRetypable(context: NameContext, table: Child, { name, type, using }: TypeChange): void {
  const { id, identity, generated } = requireColumn(table, name);
  checkNotMember(context, table);
  if (hasSegments(table) && partitioningColumns(table).includes(id))
    throw new ColonnadeError(
      '42P16',
      `cannot alter column "${name}" because it is part of the partition key of relation "${table.name}"`,
    );
  if (identity && !isInteger(type))
    throw new ColonnadeError('22023', 'identity column type must be smallint, integer, or bigint');
  if (generated && using !== undefined)
    throw new ColonnadeError('42611', 'cannot specify USING when altering type of generated column');
  const [user] = [
    ...readersOf(context, table, id),
    ...generatedFrom(table, [id]).map((column) => `generated column "${column.name}"`),
  ];
  if (user) throw new ColonnadeError('0A000', `cannot alter type of column "${name}" because ${user} depends on it`);
}

function readersOf({ state, database }: NameContext, table: Child, id: number): string[] {
  const { views, routines, policies } = readersOfColumn(state, table.id, id);
  const cubes = cubesIn(state, database.id).filter(
    (cube) =>
      cube.kind === 'data' &&
      columnsUsed(cube).some(
        (used) =>
          used.column === id && cube.tables.some((one) => one.table === table.id && one.dimension === used.dimension),
      ),
  );
  return [
    ...views.map(labelOf),
    ...routines.map(({ name }) => `function "${name}"`),
    ...policies.map(({ name }) => `policy "${name}"`),
    ...cubes.map(({ name }) => `cube "${name}"`),
  ];
}

export function retyped(context: BindingContext, old: StoredTable, changes: readonly TypeChange[]): StoredTable {
  const columns = old.columns.map((column) => {
    const change = changes.find(({ name }) => name === column.name);
    return change ? retypedColumn(context, column, change) : column;
  });
  const table = { ...old, columns };
  const changed = columns.filter((column, at) => column !== old.columns[at]);
  for (const { id, name, type } of changed) {
    if (table.sortKey.includes(id)) checkComparable(type, 'ordering');
    if (table.placement.kind === 'sharded' && table.placement.key.includes(id) && !hashFamily(type))
      throw new ColonnadeError('42804', `column "${name}" of type ${typeName(type)} cannot be a shard key`);
  }
  for (const check of table.checks)
    bindCheck(check, table, (name) => context.newColumn(name, requireColumn(table, name).type), bindContext(context));
  const isChanged = (index: Index): boolean => changed.some(({ id }) => columnsIndexedBy(index).includes(id));
  return {
    ...table,
    indexes: table.indexes.map((index) => (isChanged(index) ? retypedIndex(context, table, index) : index)),
  };
}

function retypedColumn(context: BindingContext, old: TableColumn, { type, domain }: TypeChange): TableColumn {
  const column = {
    ...old,
    type,
    domain,
    tuning: old.tuning && { ...old.tuning, storage: undefined, compression: undefined },
  };
  // A quoted constant was a value of the old type, and is converted as one.
  const isQuoted = old.default !== undefined && /^e?'([^']|'')*'$/i.test(old.default);
  if ((isQuoted || old.generated) && !canCoerce(old.type, type, 'assignment'))
    throw new ColonnadeError(
      '42804',
      `default for column "${old.name}" cannot be cast automatically to type ${typeName(type)}`,
    );
  const needsCast =
    isQuoted && definitionIdOf(old.type) === undefined && !isString(old.type) && old.type.kind !== type.kind;
  return withCheckedDefault(
    context,
    needsCast ? { ...column, default: `${old.default}::${typeName(old.type)}` } : column,
  );
}

function retypedIndex(context: BindingContext, table: StoredTable, old: Index): Index {
  const binding = bindContext(context);
  if (old.where) checkImmutable(old.where, table, binding, 'index predicate');
  const parts = keyPartsOf(old).map((part) => {
    const { expression } = part;
    return expression
      ? { ...part, expression: { ...expression, type: checkImmutable(expression, table, binding, 'index expression') } }
      : part;
  });
  const hashed = parts.every((part) => hashFamily(valueOfPart(table, part).type));
  const index = { ...old, columns: hashed ? old.columns : [], parts: old.parts || !hashed ? parts : undefined };
  checkIndexable(table, index);
  return index;
}
