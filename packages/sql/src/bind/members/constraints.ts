import { present } from '@colonnade/protocol';
import { and, TRUE } from '../../functions/index.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { BindContext, Constrained } from '../context.ts';
import { partitionConstraint } from './bounds.ts';
import { provenByChecks } from './checks.ts';
import { PartitionMap } from './partition-map.ts';

/** For each member, what is true of its every row, over the union's columns. */
export function memberConstraints(
  members: readonly Constrained[],
  columns: readonly Column[],
  partitionColumn: string | undefined,
  context: BindContext,
): (Expression | undefined)[] {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const key = partitionColumn === undefined ? undefined : byName.get(partitionColumn);
  const bounds = ({ partition }: Constrained, position: number): Expression => {
    if (!key || !partition) return TRUE;
    if (partition !== 'default') return partitionConstraint(key, partition);
    const partitions = members.map((member) => present(member.partition));
    return new PartitionMap(partitions, key.type).constraint(key, position);
  };
  return members.map((member, position) => {
    const own = bounds(member, position);
    const checks = member.checked ? provenByChecks(member.checked, (name) => byName.get(name), context) : [];
    const all = checks.length > 0 ? and([own, ...checks]) : own;
    return all === TRUE ? undefined : all;
  });
}
