import type { Choice, Plan } from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { sitesOfScan } from '../place/sites.ts';
import type { Planning } from '../planning.ts';

/** Leaves out the members of a replica table that cannot be reached, as long as one can. */
export function dropUnreachableReplicas(choice: Choice, { topology }: Planning): Plan | undefined {
  const members = choice.members.filter((member) =>
    operatorsIn(member.plan).every(
      (operator) =>
        operator.kind !== 'scan' || sitesOfScan(operator, topology).every((site) => topology.reachable(site)),
    ),
  );
  return members.length > 0 && members.length < choice.members.length ? { ...choice, members } : undefined;
}
