import { descriptionOf } from '@colonnade/catalog';
import type { Aggregate, Column, Window } from '@colonnade/sql';

/** The columns on which all the rows of any one group or partition agree. */
export function commonKeys(plan: Aggregate | Window): readonly Column[] {
  if (plan.kind === 'window') return plan.partition;
  return plan.groups.filter((group) => (plan.sets ?? []).every((set) => set.some(({ id }) => id === group.id)));
}

/** 0 and -0, or '1 mon' and '30 days', fall in one group, yet a function can tell them apart. */
export function hasOneSpelling({ type }: Column): boolean {
  return descriptionOf(type).equality === undefined;
}
