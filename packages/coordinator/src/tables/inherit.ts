// What a child has from its parents. These functions are pure, so that the leader can make a partition too.

import {
  ancestorsOf,
  type Catalog,
  type Check,
  type Child,
  hasSegments,
  type Index,
  parentsOf,
  type StoredTable,
  type TableColumn,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { canBePart, expressionsIn, idsIn, indexIn } from './counterparts.ts';
import { addIndex } from './indexes.ts';

export function inheritedColumn(parent: StoredTable, column: TableColumn): TableColumn {
  const identity = column.identity && { ...column.identity, from: column.identity.from ?? parent.id };
  const { storage, compression } = column.tuning ?? {};
  const tuning = (storage ?? compression) && { storage, compression };
  // Its expression names columns by their ids, so `inherit` gives it that once the child has them.
  return { ...column, identity, generated: undefined, tuning, inherited: true };
}

export const inheritableChecks = (parent: StoredTable): Check[] => parent.checks.filter(({ noInherit }) => !noInherit);

/**
 * The table with what its parents have and it lacks, and without the checks and indexes that they no longer have. Only
 * one that is `joining` its parent gets a part of an index that was made on ONLY the parent.
 */
export function inherit(catalog: Catalog, table: StoredTable, joining = true): StoredTable {
  const parents = parentsOf(catalog, table);
  const isGiven = (name: string): boolean => parents.some(({ columns }) => columns.some((own) => own.name === name));
  // A column that stays when its parent's has gone has no counter to draw on.
  const columns = table.columns.map((column) =>
    column.identity?.from === undefined || isGiven(column.name) ? column : { ...column, identity: undefined },
  );
  const checked = withChecksOf(parents, parents.reduce(withColumnsOf, { ...table, columns }));
  return table.partition ? withIndexesOf(catalog, present(parents[0]), checked, joining) : checked;
}

function withColumnsOf(table: StoredTable, parent: StoredTable): StoredTable {
  const theirs = new Map(parent.columns.map((column) => [column.name, column]));
  const own = table.columns.map((column) => ({
    ...column,
    notNull: column.notNull || !!theirs.get(column.name)?.notNull,
  }));
  for (const { name } of own) theirs.delete(name);
  const added = [...theirs.values()].map((column, at) => ({
    ...inheritedColumn(parent, column),
    id: table.lastColumnId + 1 + at,
  }));
  const wider = { ...table, columns: [...own, ...added], lastColumnId: table.lastColumnId + added.length };
  const columns = wider.columns.map((column) => {
    const given = parent.columns.find(({ name }) => name === column.name)?.generated;
    return given && !column.generated ? { ...column, generated: expressionsIn(wider, parent)(given) } : column;
  });
  return { ...wider, columns };
}

function withChecksOf(parents: readonly StoredTable[], table: StoredTable): StoredTable {
  const theirs = new Map(
    parents.flatMap((parent) => inheritableChecks(parent).map((check) => [check.name, { parent, check }])),
  );
  const own = table.checks.filter(({ name, inherited }) => !inherited || theirs.has(name));
  for (const { name } of own) theirs.delete(name);
  const added = [...theirs.values()].map(({ parent, check }) => ({
    ...expressionsIn(table, parent)(check),
    inherited: true,
  }));
  return { ...table, checks: [...own, ...added] };
}

/** An index that the partition has already becomes the part of one like it. */
function withIndexesOf(state: Catalog, parent: StoredTable, partition: StoredTable, joining: boolean): StoredTable {
  const kept = partition.indexes.filter(({ partOf }) => !partOf || parent.indexes.some(({ name }) => name === partOf));
  const withPart = (table: StoredTable, whole: Index): StoredTable => {
    if ((whole.invalid && !joining) || table.indexes.some(({ partOf }) => partOf === whole.name)) return table;
    const like = table.indexes.find(
      (index) => !index.partOf && !index.invalid && canBePart(table, index, parent, whole),
    );
    const indexed = like ? table : addIndex({ state }, table, indexIn(table, parent, whole));
    const part = like ?? indexed.indexes.at(-1);
    return {
      ...indexed,
      indexes: indexed.indexes.map((index) =>
        index === part ? { ...index, partOf: whole.name, deferral: whole.deferral } : index,
      ),
    };
  };
  return parent.indexes.reduce(withPart, { ...partition, indexes: kept });
}

/** The part that a partition, at any depth, has of an ancestor's index. */
export function partOn(catalog: Catalog, table: StoredTable, ancestor: StoredTable, index: Index): Index {
  if (table.id === ancestor.id) return index;
  const { name } = partOn(catalog, present(parentsOf(catalog, table)[0]), ancestor, index);
  return present(table.indexes.find(({ partOf }) => partOf === name));
}

/** It makes its own whatever its parents no longer give it, but for an ancestor's counter. */
export function keptAsOwn<T extends Child>(catalog: Catalog, table: T): T {
  const parents = parentsOf(catalog, table);
  const ancestors = ancestorsOf(catalog, table).map(({ id }) => id);
  const given = (list: (parent: StoredTable) => readonly { readonly name: string }[], name: string): boolean =>
    parents.some((parent) => list(parent).some((item) => item.name === name));
  const columns = table.columns.map(({ identity, inherited, ...column }) => {
    const inParent = given((parent) => parent.columns, column.name);
    const counted = identity?.from === undefined || (inParent && ancestors.includes(identity.from));
    return { ...column, identity: counted ? identity : undefined, inherited: (inherited && inParent) || undefined };
  });
  const checks = table.checks.map((check) =>
    given(inheritableChecks, check.name) ? check : { ...check, inherited: undefined },
  );
  const indexes =
    hasSegments(table) && !table.partition && table.indexes.map((index) => ({ ...index, partOf: undefined }));
  return { ...table, columns, checks, ...(indexes && { indexes }) };
}

/** What ONLY the parent drops becomes the child's own, even if another parent still gives it. */
export function keptFrom(
  parent: Child,
  child: Child,
  dropped: { readonly kind: string; readonly name: string },
): Child {
  const kept = <T extends Check | TableColumn>(own: readonly T[], given: readonly T[]): T[] =>
    own.map((item) =>
      item.name === dropped.name && given.some(({ name }) => name === item.name)
        ? { ...item, inherited: undefined }
        : item,
    );
  if (dropped.kind === 'dropColumn') return { ...child, columns: kept(child.columns, parent.columns) };
  return { ...child, checks: kept(child.checks, parent.checks) };
}

/** With its parent's placement, sort key and compression. */
export function placedLike(parent: StoredTable, table: StoredTable): StoredTable {
  const { placement } = parent;
  return {
    ...table,
    placement: placement.kind === 'sharded' ? { ...placement, key: idsIn(table, parent, placement.key) } : placement,
    sortKey: idsIn(table, parent, parent.sortKey),
    compression: parent.compression,
  };
}
