import { changed, type Expression, type Join, mapOperands, type Plan } from '@colonnade/sql';
import { uncast } from '../analysis/casts.ts';
import { columnsIn, outputsOf, readsOnly } from '../analysis/columns.ts';
import { comparisonOf, conjunctsOf, disjunctsOf, joinKeys, listOf, signatureOf } from '../analysis/conditions.ts';
import { mayFail } from '../analysis/effects.ts';
import { memoized } from '../analysis/memoized.ts';
import { isComputedSafely } from '../analysis/safe-columns.ts';
import { substitute } from '../compose/substitute.ts';
import type { Planning } from '../planning.ts';
import { withDerived } from './derived-filters.ts';

/** `a.k = b.k AND a.k = 5` gives `b.k = 5`, which may prune the shards of `b` too. */
export function deriveFiltersAcrossJoin(join: Join, planning: Planning): Plan | undefined {
  if (join.type === 'full') return undefined;
  const derive = (from: 'left' | 'right', to: 'left' | 'right'): Plan => {
    const carried = joinKeys(join)
      .flatMap((key) => (mayFail(key[to]) ? [] : carry(factsOf(join[from]), key[from], key[to])))
      .filter((fact) => columnsIn(fact).every((column) => isComputedSafely(join[to], column)));
    if (carried.length === 0) return join[to];
    const known = new Set(factsOf(join[to]).map(signatureOf));
    const unknown = carried.filter((fact) => !known.has(signatureOf(fact)));
    return withDerived(join[to], unknown, planning);
  };
  const dropsLeft = join.type === 'inner' || join.type === 'semi';
  return changed(join, { left: dropsLeft ? derive('right', 'left') : join.left, right: derive('left', 'right') });
}

const testedBy = (test: Expression): Expression | undefined => (comparisonOf(test) ?? listOf(test))?.operand;

function carry(facts: readonly Expression[], from: Expression, to: Expression): Expression[] {
  // The constants of a fact fit an equal operand only if their values are written alike in both types.
  const source = from.type.kind === 'decimal' || from.type.kind === 'numeric' ? from : uncast(from);
  const about = (test: Expression): boolean => signatureOf(testedBy(test) ?? test) === signatureOf(source);

  const replace = (part: Expression): Expression =>
    part.kind === 'literal' ? part : signatureOf(part) === signatureOf(source) ? to : mapOperands(part, replace);
  const [column] = columnsIn(source);
  return facts.filter((fact) => columnsIn(fact)[0]?.id === column?.id && disjunctsOf(fact).every(about)).map(replace);
}

/** Comparisons of one column with constants that are true of every row of a plan. */
const factsOf: (plan: Plan) => readonly Expression[] = memoized((plan) => {
  switch (plan.kind) {
    case 'filter': {
      const isFact = (test: Expression): boolean => columnsIn(test).length === 1 && disjunctsOf(test).every(testedBy);
      return [...factsOf(plan.input), ...conjunctsOf(plan.condition).filter(isFact)];
    }
    case 'project': {
      const names = new Map(
        plan.items.flatMap(({ column, expression }) => (expression.kind === 'column' ? [[expression.id, column]] : [])),
      );
      return factsOf(plan.input)
        .filter((fact) => readsOnly(fact, names))
        .map((fact) => substitute(fact, names));
    }
    case 'join':
      if (plan.type === 'full') return [];
      return plan.type === 'inner' ? [...factsOf(plan.left), ...factsOf(plan.right)] : factsOf(plan.left);
    case 'aggregate':
      return plan.sets ? [] : factsOf(plan.input).filter((fact) => readsOnly(fact, outputsOf(plan)));
    case 'sort':
    case 'barrier':
    case 'window':
      return factsOf(plan.input);
    default:
      return [];
  }
});
