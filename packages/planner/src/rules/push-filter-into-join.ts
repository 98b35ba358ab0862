import { and, type Filter, type Plan } from '@colonnade/sql';
import { hasSubquery } from '../analysis/children.ts';
import { outputsOf, readsAny } from '../analysis/columns.ts';
import { conjunctsOf, partition } from '../analysis/conditions.ts';
import { isVolatileExpression } from '../analysis/effects.ts';
import { filtered } from '../compose/operators.ts';

/** Moves each test to the side of a join that it reads, or else into an inner join's condition. */
export function pushFilterIntoJoin({ input: join, condition }: Filter): Plan | undefined {
  if (join.kind !== 'join' || join.type === 'full') return undefined;
  const inner = join.type === 'inner';
  const conjuncts = conjunctsOf(condition);
  const stable = conjuncts.filter((conjunct) => !isVolatileExpression(conjunct));
  const [left, notLeft] = partition(stable, (conjunct) => !readsAny(conjunct, outputsOf(join.right)));
  const [right, both] = partition(notLeft, (conjunct) => inner && !readsAny(conjunct, outputsOf(join.left)));
  const joining = both.filter((conjunct) => inner && !hasSubquery(conjunct));
  const moved = new Set([...left, ...right, ...joining]);
  if (moved.size === 0) return undefined;
  return filtered(
    {
      ...join,
      left: filtered(join.left, left),
      right: filtered(join.right, right),
      condition: and([...conjunctsOf(join.condition), ...joining]),
    },
    conjuncts.filter((conjunct) => !moved.has(conjunct)),
  );
}
