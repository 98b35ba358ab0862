import { hasSegments } from '@colonnade/catalog';
import { expressionsOf, type Plan } from '@colonnade/sql';
import { mapUpwards, operatorsIn } from '../analysis/children.ts';
import { isRepeatable, mayFail } from '../analysis/effects.ts';
import { copyOf } from '../compose/copy.ts';
import { projected, renaming } from '../compose/operators.ts';
import type { Planning } from '../planning.ts';
import { rewrite } from '../rules/rewrite.ts';

const LEAST_ROWS = 100_000;
const MOST_READERS = 4;
const PLAIN: readonly Plan['kind'][] = ['filter', 'project', 'join', 'union'];

/**
 * A CTE whose joins make more rows than its tables have costs more to keep than to compute again. Each reader gets a
 * copy, which its own filters and join keys can then narrow.
 */
export function inlineGrowingCtes(root: Plan, planning: Planning): Plan {
  const inlined = mapUpwards(root, (plan) => inlineIfGrowing(plan, planning));
  return inlined === root ? root : rewrite(inlined, planning);
}

function inlineIfGrowing(plan: Plan, { estimator, newColumn }: Planning): Plan {
  if (plan.kind !== 'with') return plan;
  const { id, definition, input } = plan;
  const operators = operatorsIn(definition.plan);
  if (!operators.every(isPlain) || !isRepeatable(definition.plan)) return plan;
  const stored = operators.reduce(
    (sum, operator) => sum + (operator.kind === 'scan' ? estimator.rows(operator) : 0),
    0,
  );
  if (estimator.rows(definition.plan) <= Math.max(LEAST_ROWS, stored)) return plan;
  const readers = operatorsIn(input).filter((operator) => operator.kind === 'reference' && operator.id === id);
  // With a single reader, it was declared MATERIALIZED.
  if (readers.length < 2 || readers.length > MOST_READERS) return plan;
  // A reader's test that can fail must see only the CTE's rows, and in a copy it would go down to the tables'.
  const testsSafely = (operator: Plan): boolean => !('condition' in operator && mayFail(operator.condition));
  if (!operatorsIn(input).every(testsSafely)) return plan;
  return mapUpwards(input, (operator) => {
    if (operator.kind !== 'reference' || operator.id !== id) return operator;
    const copy = copyOf(definition.plan, newColumn);
    return projected(copy.plan, renaming(definition.columns.map(copy.columnFor), operator.columns));
  });
}

function isPlain(operator: Plan): boolean {
  if (operator.kind === 'scan') return hasSegments(operator.table);
  return PLAIN.includes(operator.kind) && !expressionsOf(operator).some(mayFail);
}
