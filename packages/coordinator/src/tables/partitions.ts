// What partitioned tables and partitioned merge tables have in common: a key, and a share of its values for each member.

import {
  ancestorsOf,
  type Catalog,
  childrenOf,
  hasMembers,
  hasSegments,
  type MergeTable,
  type PartitionKey,
  type Share,
  type StoredTable,
  type Table,
  type TableColumn,
  usersOf,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { bindPartitionKey, type Column, type Expression, Partitioning, type PartitionMap } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import type { BindingContext } from '../session/contexts.ts';

export type Divided = (StoredTable | MergeTable) & { readonly partitionBy: PartitionKey };

export interface PartitionedMember {
  readonly table: Table;
  readonly partition: Share;
}

/** The rows that one member may hold. `position` is among `partitionsOf` the parent. */
export interface PartitionRule {
  readonly parent: Divided;
  readonly position: number;
}

export function isDivided(table: Table): table is Divided {
  return 'partitionBy' in table && table.partitionBy !== undefined;
}

/** For a key that is one column, and is not hashed. */
export function partitionColumn(parent: Divided): TableColumn {
  return present(parent.columns.find(({ id }) => id === parent.partitionBy.column));
}

export function partitionsOf(catalog: Catalog, parent: Divided): PartitionedMember[] {
  if (hasSegments(parent))
    return childrenOf(catalog, parent.id).map((table) => ({ table, partition: present(table.partition) }));
  return parent.members.map(({ table, partition }) => ({
    table: present(catalog.tables.get(table)),
    partition: present(partition),
  }));
}

const known = new WeakMap<object, Partitioning>();

export function partitioningOf(catalog: Catalog, parent: Divided): Partitioning {
  const members = hasSegments(parent) ? childrenOf(catalog, parent.id) : parent.members;
  const shares = (): Share[] => members.map(({ partition }) => present(partition));
  const partitioning = known.get(members) ?? new Partitioning(parent, shares());
  if (members.length > 0) known.set(members, partitioning);
  return partitioning;
}

/** For a range or a list of one value. */
export const partitionMapOf = (catalog: Catalog, parent: Divided): PartitionMap => partitioningOf(catalog, parent).map;

/** Every partition that a table's rows are in, through any chain of parents. */
export function rulesAbove(catalog: Catalog, table: Table): PartitionRule[] {
  return [table, ...ancestorsOf(catalog, table)].flatMap((member) => {
    const ruleOf = (parent: Table | undefined): PartitionRule[] =>
      parent && isDivided(parent)
        ? [{ parent, position: partitionsOf(catalog, parent).findIndex((other) => other.table.id === member.id) }]
        : [];
    const merged = usersOf(catalog, member.id).filter(hasMembers);
    return [
      ...(member.partition ? ruleOf(catalog.tables.get(present(member.parents?.[0]))) : []),
      ...merged.flatMap((parent) => [...ruleOf(parent), ...rulesAbove(catalog, parent)]),
    ];
  });
}

export function ruleHolds(
  context: BindingContext,
  { parent, position }: PartitionRule,
  columnNamed: (name: string) => Column,
): Expression {
  return partitioningOf(context.state, parent).constraint(
    bindPartitionKey(parent, columnNamed, bindContext(context)),
    position,
  );
}
