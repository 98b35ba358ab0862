import { and, type Expression, FALSE, mapList, type Plan } from '@colonnade/sql';
import { conjunctsOf, joinKeys } from '../analysis/conditions.ts';
import { coalesced } from '../compose/expressions.ts';

const COMPARATORS = new Set(['<', '<=', '>', '>=', '<>', 'not']);

/**
 * The kernel computes both operands of a join's comparison for every row, matched or not, which is slow and can fail
 * where PostgreSQL would not. A test that does not look like a comparison sees only the pairs whose keys match.
 */
export function testOnlyMatches(plan: Plan): Plan {
  if (plan.kind !== 'join' || joinKeys(plan).length === 0) return plan;
  const conjuncts = conjunctsOf(plan.condition);
  const tests = mapList(conjuncts, (test) => (computesOperands(test) ? coalesced(test, FALSE) : test));
  return tests === conjuncts ? plan : { ...plan, condition: and(tests) };
}

function computesOperands(test: Expression): boolean {
  return test.kind === 'call' && COMPARATORS.has(test.name) && test.args.some((arg) => arg.kind === 'call');
}
