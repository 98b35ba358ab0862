import { present } from '@colonnade/protocol';
import type { Plan, Union } from '@colonnade/sql';
import { hasNoRows, noRows, projected, renaming } from '../compose/operators.ts';

type Member = Union['members'][number];

/** Makes a union of unions one, without its empty members, and removes a union of a single member. */
export function flattenUnion(union: Union): Plan | undefined {
  const [first, second] = union.members;
  if (!first) return noRows(union.columns);
  if (!second && !first.constraint) return projected(first.plan, renaming(first.columns, union.columns));
  if (!union.members.some((member) => hasNoRows(member.plan) || isPlainUnion(member))) return undefined;
  return { ...union, members: union.members.flatMap(membersOf) };
}

/** Names and constraints belong to the union that has them. */
function isPlainUnion({ plan, name }: Member): boolean {
  return plan.kind === 'union' && !name && plan.members.every((member) => !member.constraint);
}

function membersOf(member: Member): readonly Member[] {
  const { plan, columns } = member;
  if (hasNoRows(plan)) return [];
  if (plan.kind !== 'union' || !isPlainUnion(member)) return [member];
  const positions = columns.map((column) => plan.columns.findIndex(({ id }) => id === column.id));
  return plan.members.map((inner) => ({ ...inner, columns: positions.map((at) => present(inner.columns[at])) }));
}
