// Which foreign tables a plan would gain by having the data nodes read.
import type { ForeignTable } from '@colonnade/catalog';
import { type DistributedPlan, type Fragment, operatorsIn } from '@colonnade/planner';
import type { Plan } from '@colonnade/sql';

const NEEDS_EVERY_ROW: readonly Plan['kind'][] = ['aggregate', 'window'];

const isRemote = ({ sites }: Fragment): boolean => sites[0]?.kind === 'remote';

function isBareScan(plan: Plan): boolean {
  return plan.kind === 'project' ? isBareScan(plan.input) : plan.kind === 'scan' && plan.columns.length > 0;
}

const tablesIn = ({ plan }: Fragment): ForeignTable[] =>
  operatorsIn(plan).flatMap((one) => (one.kind === 'scan' && one.table.kind === 'foreign' ? one.table : []));

/** Those of which a server would send every row, unless the rows only stream to the client. */
export function tablesSentWhole({ fragments }: DistributedPlan): ForeignTable[] {
  const works = (fragment: Fragment): boolean =>
    fragment.sites[0]?.kind === 'node' || operatorsIn(fragment.plan).some(({ kind }) => NEEDS_EVERY_ROW.includes(kind));
  const remote = fragments.filter(isRemote);
  if (remote.length === 0 || !fragments.some((fragment) => !isRemote(fragment) && works(fragment))) return [];
  const thinned = remote.filter(({ plan, keyFilters }) => keyFilters?.length || !isBareScan(plan)).flatMap(tablesIn);
  return remote.flatMap(tablesIn).filter(({ id }) => !thinned.some((table) => table.id === id));
}
