import { present } from '@colonnade/protocol';
import { type Choice, type Column, columnsOf, type Plan } from '@colonnade/sql';
import { mapChildren } from '../analysis/children.ts';
import { projected, renaming } from '../compose/operators.ts';
import type { DistributedPlan, Fragment, Site } from '../fragments.ts';
import { mergeProjects } from '../rules/merge-projects.ts';
import type { Part, Placement } from './placed.ts';
import { sortBeforeCasts } from './sort-before-casts.ts';

/** Lists the fragments that the results need, each after its sources, and settles which replicas they read. */
export function cut(results: readonly Part[], columns: readonly Column[], placement: Placement): DistributedPlan {
  const fragments: Fragment[] = [];
  const ids = new Map<number, number>();
  const replicas = new Map<number, Set<number>>();

  const choose = (choice: Choice, sites: readonly Site[]): Plan => {
    const [only, other] = choice.members;
    const member = present(
      other ? choice.members.find(({ plan }) => placement.localSites.hasTablesAt(plan, sites)) : only,
    );
    replicas.set(choice.table, (replicas.get(choice.table) ?? new Set<number>()).add(member.table));
    return projected(member.plan, renaming(member.columns, choice.columns));
  };
  const finish = (plan: Plan, sites: readonly Site[]): Plan => {
    if (plan.kind === 'choice') return finish(choose(plan, sites), sites);
    const [only, other] = plan.kind === 'union' ? plan.members : [];
    if (only && !other) return finish(projected(only.plan, renaming(only.columns, columnsOf(plan))), sites);
    if (plan.kind !== 'receive') {
      const finished = mapChildren(plan, (child) => finish(child, sites));
      if (finished.kind === 'sort' && sites[0]?.kind === 'remote') return sortBeforeCasts(finished);
      return (finished.kind === 'project' && mergeProjects(finished)) || finished;
    }
    return withSource(plan);
  };
  const withSource = <Reader extends { readonly fragment: number }>(reader: Reader): Reader => {
    const id = ids.get(reader.fragment) ?? add(present(placement.fragments[reader.fragment]));
    ids.set(reader.fragment, id);
    return { ...reader, fragment: id };
  };
  const add = (fragment: Omit<Fragment, 'id'>): number => {
    const plan = finish(fragment.plan, fragment.sites);
    const keyFilters = fragment.keyFilters?.map(withSource);
    return fragments.push({ ...fragment, id: fragments.length + 1, plan, keyFilters });
  };

  for (const { plan, sites } of results) add({ plan, sites, columns });
  return {
    fragments,
    mixedReplicas: [...replicas]
      .filter(([, members]) => members.size > 1)
      .map(([table, members]) => ({ table, members: [...members] })),
    prunedMembers: [...placement.prunedMembers],
  };
}
