import { and, changed, type Expression, type Join, or, type Plan } from '@colonnade/sql';
import { columnsIn, outputsOf, readsOnly } from '../analysis/columns.ts';
import { conjunctsOf, disjunctsOf, isCall } from '../analysis/conditions.ts';
import { isVolatileExpression, mayFail } from '../analysis/effects.ts';
import type { Planning } from '../planning.ts';
import { withDerived } from './derived-filters.ts';

/** `(a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4)` lets `a` be filtered by `x = 1 OR x = 3` before the join. */
export function deriveFiltersFromOr(join: Join, planning: Planning): Plan | undefined {
  const disjunctions = conjunctsOf(join.condition).filter((conjunct) => isCall(conjunct, 'or'));
  if (join.type === 'full' || disjunctions.length === 0) return undefined;
  const derive = (side: Plan): Plan =>
    withDerived(
      side,
      disjunctions.flatMap((disjunction) => implied(disjunction, side)),
      planning,
    );
  const dropsLeft = join.type === 'inner' || join.type === 'semi';
  return changed(join, { left: dropsLeft ? derive(join.left) : join.left, right: derive(join.right) });
}

function implied(disjunction: Expression, side: Plan): Expression[] {
  const alternatives = disjunctsOf(disjunction).map((alternative) =>
    conjunctsOf(alternative).filter(
      (conjunct) =>
        columnsIn(conjunct).length > 0 &&
        readsOnly(conjunct, outputsOf(side)) &&
        !mayFail(conjunct) &&
        !isVolatileExpression(conjunct),
    ),
  );
  return alternatives.every((conjuncts) => conjuncts.length > 0) ? [or(alternatives.map(and))] : [];
}
