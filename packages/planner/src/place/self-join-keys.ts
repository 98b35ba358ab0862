import { hashFamily } from '@colonnade/catalog';
import type { Expression, With } from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { joinKeys } from '../analysis/conditions.ts';
import type { Placement } from './placed.ts';

/** With fewer values for each node, keys would spread the rows unevenly. */
const LEAST_VALUES = 100;

/** The positions of the columns on which every join of a CTE with itself agrees. Spread by those, it joins in place. */
export function selfJoinKeys({ id, definition, input }: With, { estimator, topology }: Placement): number[] {
  const operators = operatorsIn(input);
  const readers = operators.flatMap((plan) => (plan.kind === 'reference' && plan.id === id ? [plan.columns] : []));
  const positions = new Map(readers.flatMap((columns) => columns.map((column, position) => [column.id, position])));
  const positionOf = (side: Expression): number | undefined =>
    side.kind === 'column' ? positions.get(side.id) : undefined;
  const [first = [], ...others] = operators
    .flatMap((plan) => (plan.kind === 'join' ? [joinKeys(plan)] : []))
    .map((keys) =>
      keys.flatMap(({ left, right }) => (positionOf(left) === positionOf(right) ? (positionOf(left) ?? []) : [])),
    )
    .filter((agreed) => agreed.length > 0);
  const keys = definition.columns
    .map((column, position) => ({ column, position }))
    .filter(
      ({ column, position }) =>
        hashFamily(column.type) && [first, ...others].every((agreed) => agreed.includes(position)),
    );
  const values = estimator.groups(
    definition.plan,
    keys.map(({ column }) => column),
  );
  return values >= LEAST_VALUES * topology.nodes.length ? keys.map(({ position }) => position) : [];
}
