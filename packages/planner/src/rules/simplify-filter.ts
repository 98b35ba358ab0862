import { columnsOf, type Filter, type Plan } from '@colonnade/sql';
import { conjunctsOf } from '../analysis/conditions.ts';
import { isEmptySet, valueSetsOf } from '../analysis/value-sets.ts';
import { noRows } from '../compose/operators.ts';
import type { Planning } from '../planning.ts';

/** Removes a filter that keeps every row, and the input of one that can keep none. */
export function simplifyFilter({ input, condition }: Filter, planning: Planning): Plan | undefined {
  const conjuncts = conjunctsOf(condition);
  if (conjuncts.length === 0) return input;
  const impossible =
    conjuncts.some((conjunct) => conjunct.kind === 'literal') || [...valueSetsOf(condition).values()].some(isEmptySet);
  if (!impossible) return undefined;
  if (input.kind === 'union') for (const { name } of input.members) if (name) planning.prunedMembers.add(name);
  return noRows(columnsOf(input));
}
