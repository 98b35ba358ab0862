export { childrenOf as childPlansOf, mapChildren, mapUpwards, operatorsIn } from './analysis/children.ts';
export { freeColumns, freeReferences, readsOf } from './analysis/columns.ts';
export { joinKeys } from './analysis/conditions.ts';
export type { EstimatedReceive } from './analysis/expected-rows.ts';
export { pickedFrom } from './analysis/picks.ts';
export { explainJson, type FragmentDescription, type PlanDescription } from './explain/explain-json.ts';
export { explainText } from './explain/explain-text.ts';
export type { Measurements } from './explain/measurements.ts';
export * from './fragments.ts';
export { constantRows } from './lower/constant-rows.ts';
export { lowerPlan } from './lower/lower-plan.ts';
export { printFragment } from './lower/print-fragment.ts';

export { type CachedBranch, PlanCache, plannerOf } from './plan-cache.ts';
export { planQuery } from './plan-query.ts';
export { validate, validateFragments } from './validate.ts';
