import type { Expression, Plan } from '@colonnade/sql';
import { signatureOf } from '../analysis/conditions.ts';
import { filtered } from '../compose/operators.ts';
import type { Planning } from '../planning.ts';

/** Filters by those conditions that are new. Once pushed down a filter is hard to recognise, so each is remembered. */
export function withDerived(plan: Plan, conditions: readonly Expression[], { derived }: Planning): Plan {
  const fresh = conditions.filter((condition) => {
    const known = derived.has(signatureOf(condition));
    derived.add(signatureOf(condition));
    return !known;
  });
  return filtered(plan, fresh);
}
