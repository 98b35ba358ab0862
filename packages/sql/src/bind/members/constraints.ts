import { present } from '@colonnade/protocol';
import { and, TRUE } from '../../functions/index.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { BindContext, Constrained } from '../context.ts';
import { provenByChecks } from './checks.ts';
import { bindPartitionKey, type PartitionedBy, Partitioning } from './partitioning.ts';

/** For each member, what is true of its every row, over the union's columns. */
export function memberConstraints(
  members: readonly Constrained[],
  columns: readonly Column[],
  table: PartitionedBy | undefined,
  context: BindContext,
): (Expression | undefined)[] {
  const byName = new Map(columns.map((column) => [column.name, column]));
  const keys = table && bindPartitionKey(table, (name) => byName.get(name), context);
  const partitioning =
    table &&
    new Partitioning(
      table,
      members.map((member) => present(member.partition)),
    );
  return members.map((member, position) => {
    const own = keys && partitioning ? partitioning.constraint(keys, position) : TRUE;
    const checks = member.checked ? provenByChecks(member.checked, (name) => byName.get(name), context) : [];
    const all = checks.length > 0 ? and([own, ...checks]) : own;
    return all === TRUE ? undefined : all;
  });
}
