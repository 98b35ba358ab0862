import { and, type Call, type Expression, or } from '@colonnade/sql';
import { conjunctsOf, signatureOf } from '../analysis/conditions.ts';
import { isVolatileExpression, mayFail } from '../analysis/effects.ts';

/** `(a AND b) OR (a AND c)` is `a AND (b OR c)`, where `a` may be a join's key or a table's filter. */
export function factorOr(disjunction: Call): Expression {
  const [first = [], ...others] = disjunction.args.map(conjunctsOf);
  const common = first.filter(
    (conjunct) =>
      others.every((other) => other.some((candidate) => signatureOf(candidate) === signatureOf(conjunct))) &&
      !mayFail(conjunct) &&
      !isVolatileExpression(conjunct),
  );
  if (common.length === 0) return disjunction;
  const factored = new Set(common.map(signatureOf));
  const rests = [first, ...others].map((all) => and(all.filter((conjunct) => !factored.has(signatureOf(conjunct)))));
  return and([...common, or(rests)]);
}
