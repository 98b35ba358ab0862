import { present } from '@colonnade/protocol';
import { and, type Plan } from '@colonnade/sql';
import { memoized } from '../analysis/memoized.ts';
import type {
  ConstantRows,
  DistributedPlan,
  Fragment,
  LoweredPlan,
  PrintedFragment,
  RemoteWork,
} from '../fragments.ts';
import { splitRemote } from '../place/finishing.ts';
import { isRemote } from '../place/placed.ts';
import { strayRowQuery, strayRowSearches } from '../place/stray-rows.ts';
import { constantRows } from './constant-rows.ts';
import { printFragment } from './print-fragment.ts';
import { reviseHashedSides, rowsPlannedFor } from './revise-hashed-sides.ts';

export const lowerPlan: (plan: DistributedPlan) => LoweredPlan = memoized((plan: DistributedPlan) => {
  const printed = new Map<Fragment, PrintedFragment>();
  const constants = new Map<Fragment, ConstantRows>();
  const remote = new Map<Fragment, RemoteWork>();
  for (const fragment of plan.fragments) {
    const { sites } = fragment;
    const rows = sites.length === 1 && sites[0]?.kind === 'coordinator' ? constantRows(fragment) : undefined;
    if (rows) constants.set(fragment, rows);
    else if (isRemote(fragment)) remote.set(fragment, remoteWork(fragment));
    else printed.set(fragment, printFragment(fragment));
  }
  const revised: LoweredPlan['revised'] = (fragment, rowsOf) => {
    if (!printed.get(fragment)?.inputs.some(({ kind }) => kind === 'receive')) return undefined;
    const better = reviseHashedSides(fragment.plan, rowsOf);
    return better === fragment.plan ? undefined : printFragment({ ...fragment, plan: better });
  };
  return {
    ...plan,
    printed,
    constants,
    remote,
    revised,
    plannedFor: memoized(({ plan }: Fragment) => rowsPlannedFor(plan)),
  };
});

function remoteWork(fragment: Fragment): RemoteWork {
  const site = present(fragment.sites[0]);
  const { sent, finish } = splitRemote(fragment);
  return (tests) => {
    const narrowed: Plan = tests.length > 0 ? { kind: 'filter', input: sent.plan, condition: and(tests) } : sent.plan;
    const { searches, plan } = strayRowSearches(narrowed, site);
    return {
      searches: searches.map((one) => ({ ...strayRowQuery(one, site), member: one.member, parent: one.parent })),
      query: { sent: { plan, columns: sent.columns }, finish },
    };
  };
}
