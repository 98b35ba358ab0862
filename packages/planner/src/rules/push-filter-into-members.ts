import type { Branch, Expression, Filter, Plan, Union } from '@colonnade/sql';
import { outputsOf, readsOnly } from '../analysis/columns.ts';
import { rulesOutByKey } from '../analysis/computed-keys.ts';
import { conjunctsOf, partition } from '../analysis/conditions.ts';
import { isMovable } from '../analysis/effects.ts';
import { rulesOut, valueSetsOf } from '../analysis/value-sets.ts';
import { filtered, renaming } from '../compose/operators.ts';
import { definitionsOf, substitute } from '../compose/substitute.ts';
import type { Planning } from '../planning.ts';

/** Filters each member of a union, a choice or a set operation, and drops those whose constraints rule them out. */
export function pushFilterIntoMembers({ input, condition }: Filter, planning: Planning): Plan | undefined {
  if (input.kind !== 'union' && input.kind !== 'choice' && input.kind !== 'setOperation') return undefined;
  // A test that reads an outer row stays above, so that the members can be brought to that row as one.
  const [below, above] = partition(
    conjunctsOf(condition),
    (conjunct) => readsOnly(conjunct, outputsOf(input)) && isMovable(conjunct),
  );
  if (below.length === 0) return undefined;
  const push = <Member extends Branch>(member: Member): Member => {
    const definitions = definitionsOf(renaming(member.columns, input.columns));
    const conjuncts = below.map((conjunct) => substitute(conjunct, definitions));
    return { ...member, plan: filtered(member.plan, conjuncts) };
  };
  switch (input.kind) {
    case 'union':
      return filtered({ ...input, members: possibleMembers(input, condition, planning).map(push) }, above);
    case 'choice':
      return filtered({ ...input, members: input.members.map(push) }, above);
    case 'setOperation':
      return filtered({ ...input, left: push(input.left), right: push(input.right) }, above);
  }
}

function possibleMembers(union: Union, condition: Expression, planning: Planning): Union['members'] {
  const [pruned, kept] = partition(
    union.members,
    ({ constraint }) =>
      !!constraint && (rulesOut(constraint, valueSetsOf(condition)) || rulesOutByKey(constraint, condition)),
  );
  for (const { name } of pruned) if (name) planning.prunedMembers.add(name);
  return kept;
}
