import { columnsOf, type Plan } from '@colonnade/sql';
import { mapChildren } from '../analysis/children.ts';
import { freeColumns } from '../analysis/columns.ts';
import type { Planning } from '../planning.ts';
import { deriveFiltersAcrossJoin } from './derive-filters-across-join.ts';
import { deriveFiltersFromOr } from './derive-filters-from-or.ts';
import { divideAfterSum } from './divide-after-sum.ts';
import { dropEmptyParent } from './drop-empty-parent.ts';
import { dropNeedlessDistinct } from './drop-needless-distinct.ts';
import { dropUnreachableReplicas } from './drop-unreachable-replicas.ts';
import { flattenUnion } from './flatten-union.ts';
import { foldConstants } from './fold-constants.ts';
import { mergeFilters } from './merge-filters.ts';
import { mergeProjects } from './merge-projects.ts';
import { propagateEmpty } from './propagate-empty.ts';
import { pruneAlikeMembers } from './prune-alike-members.ts';
import { pullProjectAboveJoin } from './pull-project-above-join.ts';
import { pushFilterIntoJoin } from './push-filter-into-join.ts';
import { pushFilterIntoMembers } from './push-filter-into-members.ts';
import { pushFilterThroughBarrier } from './push-filter-through-barrier.ts';
import { pushFilterThroughGroups } from './push-filter-through-groups.ts';
import { pushFilterThroughProject } from './push-filter-through-project.ts';
import { pushJoinCondition } from './push-join-condition.ts';
import { repeatEmptySets } from './repeat-empty-sets.ts';
import type { Rule } from './rule.ts';
import { simplifyFilter } from './simplify-filter.ts';
import { strengthenOuterJoins } from './strengthen-outer-joins.ts';

const RULES: { readonly [Kind in Plan['kind']]?: readonly Rule<Extract<Plan, { kind: Kind }>>[] } = {
  filter: [
    foldConstants,
    simplifyFilter,
    propagateEmpty,
    mergeFilters,
    pushFilterThroughProject,
    pushFilterThroughGroups,
    pushFilterThroughBarrier,
    pushFilterIntoMembers,
    pruneAlikeMembers,
    strengthenOuterJoins,
    pushFilterIntoJoin,
  ],
  project: [foldConstants, propagateEmpty, mergeProjects],
  join: [
    foldConstants,
    propagateEmpty,
    strengthenOuterJoins,
    pushJoinCondition,
    pullProjectAboveJoin,
    deriveFiltersFromOr,
    deriveFiltersAcrossJoin,
  ],
  aggregate: [foldConstants, propagateEmpty, repeatEmptySets, dropNeedlessDistinct, divideAfterSum],
  window: [propagateEmpty],
  sort: [propagateEmpty],
  barrier: [propagateEmpty],
  union: [dropEmptyParent, flattenUnion],
  choice: [dropUnreachableReplicas],
};

/** Applies the rules, from the top down, until none applies anywhere. */
export function rewrite(root: Plan, planning: Planning): Plan {
  const settled = new Set<Plan>();
  const visit = (start: Plan): Plan => {
    let plan = start;
    while (!settled.has(plan)) {
      const next = applyRule(plan, planning) ?? mapChildren(plan, visit);
      if (next === plan) settled.add(plan);
      plan = next;
    }
    return plan;
  };
  return visit(root);
}

function applyRule(plan: Plan, planning: Planning): Plan | undefined {
  for (const rule of (RULES[plan.kind] ?? []) as readonly Rule<Plan>[]) {
    const result = rule(plan, planning);
    if (!result || result === plan) continue;
    planning.observe?.(rule.name, { plan: result, columns: columnsOf(plan) }, freeColumns(plan));
    return result;
  }
  return undefined;
}
