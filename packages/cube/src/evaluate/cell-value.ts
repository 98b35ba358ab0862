import { present } from '@colonnade/protocol';
import { checkCubeLimit } from '../limits.ts';
import { isNumeric } from '../plan/measures.ts';
import { type Location, moveTo } from './location.ts';
import type { Member } from './member.ts';
import type { ScalarValue } from './scalar.ts';

/** The calculated member that is expanded first: that of the highest solve order, and of equals the measure. */
export function calculatedAt({ members }: Location): Member | undefined {
  let first: Member | undefined;
  for (const member of members) {
    if (member.formula && member.formula.solveOrder > (first?.formula?.solveOrder ?? -Infinity)) first = member;
  }
  return first;
}

export function cellValue(at: Location): ScalarValue {
  const { space } = at;
  space.spend(1);
  const calculated = calculatedAt(at);
  if (!calculated) {
    const measure = present(at.members[0]?.measure);
    const text = space.cell(at, measure);
    return text !== null && isNumeric(measure) ? Number(text) : text;
  }
  const formula = present(calculated.formula);
  const bound = present(formula.bound());
  if (formula.ofCube) space.noteFormula(present(calculated.name));
  const recursion = at.recursion + bound.height;
  checkCubeLimit('recursion', recursion);
  space.spend(bound.size);
  return bound.value({ ...moveTo(at, [present(space.scope.defaults[calculated.tree.index])]), recursion });
}
