import { hasSegments } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import type { Branch, Choice, Column, Plan, SetOperation, Union } from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { distinctRows, partially, projected, renaming } from '../compose/operators.ts';
import { alignments, cheapest } from './alignments.ts';
import type { Hashing, Part, Placed, Placement } from './placed.ts';
import { rehashed } from './run-on.ts';
import { sitesKey } from './sites.ts';
import { sameSlots } from './slot-maps.ts';

/** Leaves each member where it is. Those on the same sites become one part. */
export function placeUnion(union: Union, placement: Placement): Placed {
  const { columns } = union;
  const placed = union.members.flatMap((member) => partsOf(member, columns, placement));
  const bySites = groupBy(placed, ({ sites }) => sitesKey(sites));
  const parts = [...bySites.values()].map((members): Part => {
    const first = present(members[0]);
    const plan: Plan =
      members.length === 1
        ? projected(first.plan, renaming(first.columns, columns))
        : {
            kind: 'union',
            columns,
            members: members.map((member) => ({ plan: member.plan, columns: member.columns })),
          };
    return { plan, sites: first.sites, hashing: members.map((member) => member.hashing).reduce(commonHashing) };
  });
  return { parts, columns, rows: placement.estimator.rows(union) };
}

/** A member's parts, hashed in terms of the columns of what it is a member of. */
function partsOf(member: Branch, columns: readonly Column[], placement: Placement): (Part & Branch)[] {
  return placement.place(member.plan).parts.map((part) => ({
    ...part,
    columns: member.columns,
    hashing: part.hashing && rehashed(part.hashing, renaming(member.columns, columns)),
  }));
}

function commonHashing(a: Hashing | undefined, b: Hashing | undefined): Hashing | undefined {
  if (!a || !b || a.keys.length !== b.keys.length || !sameSlots(a.map, b.map)) return undefined;
  const keys = a.keys.map((aliases, at) => aliases.filter((alias) => b.keys[at]?.some(({ id }) => id === alias.id)));
  return keys.every((aliases) => aliases.length > 0) ? { map: a.map, keys } : undefined;
}

/** Reads one member that no site has whole, a local one if there is any. */
export function placeChoice(choice: Choice, placement: Placement): Placed {
  const isLocal = ({ plan }: Branch): boolean =>
    operatorsIn(plan).every((operator) => operator.kind !== 'scan' || hasSegments(operator.table));
  const member = present(choice.members.find(isLocal) ?? choice.members[0]);
  // The choice stays in the plan, narrowed to that member, so that it is known which members were read.
  const parts = partsOf(member, choice.columns, placement).map(({ plan, sites, hashing }) => ({
    plan: { ...choice, members: [{ ...member, plan }] },
    sites,
    hashing,
  }));
  return { parts, columns: choice.columns, rows: placement.estimator.rows(choice) };
}

/** INTERSECT and EXCEPT need equal rows on one site, as a join on all their columns would. */
export function placeSetOperation(operation: SetOperation, placement: Placement): Placed {
  const side = ({ plan, columns: given }: Branch): Placed => {
    const columns = given.map((column) => placement.newColumn(column.name, column.type));
    const rows = projected(plan, renaming(given, columns));
    return placement.place(operation.all || columns.length === 0 ? rows : partially(distinctRows(rows, columns)));
  };
  const [left, right] = [side(operation.left), side(operation.right)];
  const keys = left.columns.map((column, at) => ({ left: column, right: present(right.columns[at]) }));
  const reason = `${operation.operator.toUpperCase()} needs equal rows on one site`;
  const parts = cheapest(alignments({ operator: operation, left, right, keys, reason }, placement)).map((pair) => ({
    plan: {
      ...operation,
      left: { plan: pair.left.plan, columns: left.columns },
      right: { plan: pair.right.plan, columns: right.columns },
    },
    sites: pair.sites,
    hashing: pair.left.hashing && rehashed(pair.left.hashing, renaming(left.columns, operation.columns)),
  }));
  return { parts, columns: operation.columns, rows: placement.estimator.rows(operation) };
}
