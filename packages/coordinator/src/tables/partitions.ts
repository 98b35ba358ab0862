// What partitioned tables and partitioned merge tables have in common: a key, and a share of its values for each member.

import {
  ancestorsOf,
  type Catalog,
  childrenOf,
  hasMembers,
  hasSegments,
  type MergeTable,
  type Partition,
  type PartitionKey,
  type StoredTable,
  type Table,
  type TableColumn,
  unitesMembers,
  usersOf,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  bindConstant,
  boundsOf,
  type Column,
  compareTyped,
  type Expression,
  formatValue,
  NO_PARTITION,
  type PartitionDefinition,
  PartitionMap,
} from '@colonnade/sql';
import { labelOf } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import type { BindingContext } from '../session/contexts.ts';

export type Divided = (StoredTable | MergeTable) & { readonly partitionBy: PartitionKey };

export interface PartitionedMember {
  readonly table: Table;
  readonly partition: Partition | 'default';
}

/** The rows that one member may hold. `position` is among `partitionsOf` the parent. */
export interface PartitionRule {
  readonly parent: Divided;
  readonly position: number;
}

export function isDivided(table: Table): table is Divided {
  return 'partitionBy' in table && table.partitionBy !== undefined;
}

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

const maps = new WeakMap<object, PartitionMap>();

export function partitionMapOf(catalog: Catalog, parent: Divided): PartitionMap {
  const members = hasSegments(parent) ? childrenOf(catalog, parent.id) : parent.members;
  const partitions = (): (Partition | 'default')[] => members.map(({ partition }) => present(partition));
  const map = maps.get(members) ?? new PartitionMap(partitions(), partitionColumn(parent).type);
  if (members.length > 0) maps.set(members, map);
  return map;
}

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
  catalog: Catalog,
  { parent, position }: PartitionRule,
  columnNamed: (name: string) => Column,
): Expression {
  return partitionMapOf(catalog, parent).constraint(columnNamed(partitionColumn(parent).name), position);
}

const invalid = (message: string): ColonnadeError => new ColonnadeError('42P17', message);

/** The share of a new member, which no other has any of. */
export function definePartition(
  context: BindingContext,
  parent: Divided,
  definition: PartitionDefinition | 'default',
  name: string,
): Partition | 'default' {
  const partition = definition === 'default' ? definition : bindPartition(context, parent, definition, name);
  const position = partitionMapOf(context.state, parent).overlapping(partition);
  if (position === NO_PARTITION) return partition;
  const other = present(partitionsOf(context.state, parent)[position]).table.name;
  const clash = partition === 'default' ? 'conflicts with existing default' : 'would overlap';
  throw invalid(`partition "${name}" ${clash} partition "${other}"`);
}

function bindPartition(
  context: BindingContext,
  parent: Divided,
  definition: PartitionDefinition,
  name: string,
): Partition {
  if (definition.kind === 'nulls') return { kind: 'values', values: [], nulls: true };
  if (definition.kind !== parent.partitionBy.kind) throw wrongKind(parent);
  const { type } = partitionColumn(parent);
  const text = (bound: Parameters<typeof bindConstant>[0]): string => {
    const value = bindConstant(bound, type, bindContext(context));
    if (value !== null) return formatValue(value, type, 'UTC');
    throw invalid(`a partition bound cannot be NULL${unitesMembers(parent) ? ': write WITH NULL VALUES' : ''}`);
  };
  const { nulls } = definition;
  if (definition.kind === 'values') return { kind: 'values', values: [...new Set(definition.values.map(text))], nulls };
  const range: Partition = {
    kind: 'range',
    from: definition.from && text(definition.from),
    to: definition.to && text(definition.to),
    nulls,
  };
  const { from, to } = present(boundsOf(range, type).span);
  if (from === undefined || to === undefined || compareTyped(from, to, type) < 0) return range;
  throw invalid(`the range of partition "${name}", from ${range.from} to ${range.to}, is empty`);
}

function wrongKind(parent: Divided): ColonnadeError {
  const { kind } = parent.partitionBy;
  const form = kind === 'range' ? 'FROM … TO …' : 'IN (…)';
  if (unitesMembers(parent)) return invalid(`${labelOf(parent)} is partitioned by ${kind}: write AS PARTITION ${form}`);
  const strategy = kind === 'range' ? kind : 'list';
  return new ColonnadeError('42P16', `invalid bound specification for a ${strategy} partition`, {
    hint: `Write FOR VALUES ${form}.`,
  });
}
