// For EXPLAIN ANALYZE: what each operator did on all its sites, beside what was expected of it.

import { present } from '@colonnade/protocol';
import { inputsOf, type Plan } from '@colonnade/sql';
import { mapChildren, operatorsIn } from '../analysis/children.ts';
import { isOnEveryNode } from '../analysis/remote.ts';
import { projected, renaming } from '../compose/operators.ts';
import { Estimator } from '../estimate/estimator.ts';
import type { Fragment, Topology } from '../fragments.ts';
import { matchProfile } from './match-profile.ts';
import type { TaskMeasurement } from './measurements.ts';

export interface OperatorFigures {
  readonly estimatedRows: number;
  /** Both are absent if some site did not tell them. */
  readonly rows?: number;
  readonly milliseconds?: number;
}

export function operatorFigures(
  fragments: readonly Fragment[],
  tasks: readonly TaskMeasurement[],
  topology: Topology,
): Map<Plan, OperatorFigures> {
  const sourceOf = (id: number): Fragment => present(fragments.find((fragment) => fragment.id === id));
  const estimator = new Estimator(topology, new Set());
  // Estimates come from the tables, so each receive stands for what it receives.
  const joined = new Map<Plan, Plan>();
  const join = (plan: Plan): Plan => {
    const source = plan.kind === 'receive' && sourceOf(plan.fragment);
    const whole =
      joined.get(plan) ??
      (source ? projected(join(source.plan), renaming(source.columns, plan.columns)) : mapChildren(plan, join));
    if (whole.kind === 'with') estimator.define(whole.id, whole.definition);
    joined.set(plan, whole);
    return whole;
  };
  const isOnEverySite = (plan: Plan): boolean => {
    if (plan.kind === 'receive') return sourceOf(plan.fragment).exchange?.kind === 'broadcast';
    if (plan.kind === 'scan') return isOnEveryNode(plan);
    return plan.kind !== 'reference' && inputsOf(plan).every(isOnEverySite);
  };
  const figures = new Map<Plan, OperatorFigures>();
  for (const { id, plan: root, sites } of fragments) {
    join(root);
    const own = tasks.flatMap(({ fragment, profile }) =>
      fragment === id && profile ? [matchProfile(root, profile)] : [],
    );
    for (const [at, plan] of operatorsIn(root).entries()) {
      const estimatedRows = Math.round(estimator.rows(join(plan)) * (isOnEverySite(plan) ? sites.length : 1));
      const work = own.flatMap((site) => site[at] ?? []);
      const total = (figure: 'rows' | 'milliseconds'): number => work.reduce((sum, one) => sum + one[figure], 0);
      const measured = work.length === sites.length && { rows: total('rows'), milliseconds: total('milliseconds') };
      figures.set(plan, { estimatedRows, ...measured });
    }
  }
  return figures;
}
