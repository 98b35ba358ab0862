import { and, type Join, type Plan, readsOnlySets } from '@colonnade/sql';
import { dependsOn, outputsOf, readsAny } from '../analysis/columns.ts';
import { conjunctsOf, partition } from '../analysis/conditions.ts';
import { isVolatileExpression } from '../analysis/effects.ts';
import { filtered } from '../compose/operators.ts';

/** Moves a test that reads one side of a join to that side, unless the join keeps that side's unmatched rows. */
export function pushJoinCondition(join: Join): Plan | undefined {
  if (join.type === 'full') return undefined;
  const isCorrelated = (): boolean => readsOnlySets(join.right) || dependsOn(join.right, outputsOf(join.left));
  if (join.lateral && !isCorrelated()) return { ...join, lateral: false };
  const dropsLeft = join.type === 'inner' || join.type === 'semi';
  const [right, rest] = partition(
    conjunctsOf(join.condition),
    (conjunct) => !readsAny(conjunct, outputsOf(join.left)) && !isVolatileExpression(conjunct),
  );
  const [left, kept] = partition(
    rest,
    (conjunct) => dropsLeft && !readsAny(conjunct, outputsOf(join.right)) && !isVolatileExpression(conjunct),
  );
  if (left.length + right.length === 0) return undefined;
  return { ...join, left: filtered(join.left, left), right: filtered(join.right, right), condition: and(kept) };
}
