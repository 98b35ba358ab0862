import {
  compareValues,
  type MergeTable,
  type Partition,
  type ScalarType,
  type Table,
  type TableColumn,
  usersOf,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  bindConstant,
  type Column,
  type Expression,
  formatValue,
  type PartitionDefinition,
  parseValue,
  partitionConstraint,
} from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { labelOf } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';

/** The rows that one member of a partitioned merge table may hold. */
export interface PartitionRule {
  readonly parent: MergeTable;
  readonly partition: Partition;
}

export function partitionColumn(parent: MergeTable): TableColumn {
  return present(parent.columns.find(({ id }) => id === parent.partitionBy?.column));
}

/** Every partition that a table's rows are in, through any chain of parents. */
export function rulesAbove(context: StatementContext, table: Table): PartitionRule[] {
  return usersOf(context.state, table.id).flatMap((parent) => {
    if (!('members' in parent)) return [];
    const partition = parent.members.find((member) => member.table === table.id)?.partition;
    return [...(partition && parent.kind === 'merge' ? [{ parent, partition }] : []), ...rulesAbove(context, parent)];
  });
}

export function ruleHolds(
  context: StatementContext,
  rule: PartitionRule,
  columnNamed: (name: string) => Column,
): Expression {
  return partitionConstraint(columnNamed(partitionColumn(rule.parent).name), rule.partition, context.environment);
}

const invalid = (message: string): ColonnadeError => new ColonnadeError('42P17', message);

export function definePartition(
  context: StatementContext,
  parent: MergeTable,
  definition: PartitionDefinition,
): Partition {
  if (definition.kind === 'nulls') return { kind: 'values', values: [], nulls: true };
  const by = parent.partitionBy?.kind;
  if (definition.kind !== by) {
    throw invalid(
      `${labelOf(parent)} is partitioned by ${by}: write AS PARTITION ${by === 'range' ? 'FROM … TO …' : 'IN (…)'}`,
    );
  }
  const type = partitionColumn(parent).type as ScalarType;
  const text = (bound: Parameters<typeof bindConstant>[0]): string => {
    const value = bindConstant(bound, type, bindContext(context));
    if (value === null) throw invalid('a partition bound cannot be NULL: write WITH NULL VALUES');
    return formatValue(value, type, 'UTC');
  };
  const { nulls } = definition;
  if (definition.kind === 'values') return { kind: 'values', values: definition.values.map(text), nulls };
  const range = {
    kind: 'range' as const,
    from: definition.from && text(definition.from),
    to: definition.to && text(definition.to),
    nulls,
  };
  if (!before(type, range.from, range.to)) throw invalid(`the range from ${range.from} to ${range.to} is empty`);
  return range;
}

export function overlap(parent: MergeTable, a: Partition, b: Partition): boolean {
  const type = partitionColumn(parent).type as ScalarType;
  const holds = (partition: Partition, value: string): boolean =>
    partition.kind === 'values'
      ? partition.values.some((other) => compare(type, value, other) === 0)
      : (partition.from === undefined || compare(type, partition.from, value) <= 0) &&
        before(type, value, partition.to);
  if (a.nulls && b.nulls) return true;
  if (a.kind === 'values') return a.values.some((value) => holds(b, value));
  if (b.kind === 'values') return b.values.some((value) => holds(a, value));
  return before(type, a.from, b.to) && before(type, b.from, a.to);
}

function before(type: ScalarType, from: string | undefined, to: string | undefined): boolean {
  return from === undefined || to === undefined || compare(type, from, to) < 0;
}

function compare(type: ScalarType, a: string, b: string): number {
  return compareValues(present(parseValue(a, type, 'UTC')), present(parseValue(b, type, 'UTC')));
}
