import { type Column, columnsOf, type Join } from '@colonnade/sql';
import { uncast } from '../analysis/casts.ts';
import { uniqueColumns } from '../analysis/columns.ts';
import { joinKeys } from '../analysis/conditions.ts';
import type { EstimatedJoin } from '../analysis/expected-rows.ts';
import { concatenated, withoutRepeats } from '../compose/operators.ts';
import {
  type Alignment,
  alignments,
  cheapest,
  copyCost,
  type HashedMeeting,
  joinCost,
  moveCost,
  type Pair,
} from './alignments.ts';
import { broadcast, COORDINATOR_ROWS, computesItself, relocate } from './exchanges.ts';
import { type Sides, withKeyFilters } from './key-filters.ts';
import { type Hashing, isRemote, type Part, type Placed, type Placement, sitesOf } from './placed.ts';
import { byReducing } from './reduce-by-keys.ts';
import { COPYABLE, spreadHeavyKeys } from './spread-heavy-keys.ts';
import { accepts, supply } from './supply.ts';

/** Dropping repeats pays where it leaves at most this share of the rows. */
const MOST_DISTINCT = 0.5;

/** Joins in place, or by the cheapest of broadcasting, shuffling and gathering. */
export function placeJoin(join: Join, placement: Placement): Placed {
  const sides = sidesOf(join, placement);
  const filtered = withKeyFilters(join, sides, placement);
  const others =
    filtered === sides ? [...waysWithoutRepeats(join, placement), ...byReducing(join, sides, placement)] : [];
  const pairs = cheapest([...waysToJoin(join, filtered, placement), ...others]);
  const supplied = supply(join, pairs, placement);
  const planOf = (pair: Pair): EstimatedJoin => ({
    ...supplied(pair),
    left: pair.left.plan,
    right: pair.right.plan,
    expected: { left: sides.left.rows, right: pair.right.rows ?? sides.right.rows },
  });
  return {
    parts: pairs.map((pair) => ({
      plan: concatenated([planOf(pair), ...(pair.decided ? [pair.decided] : [])], columnsOf(join)),
      sites: pair.sites,
      hashing: hashingOf(join, pair),
    })),
    columns: columnsOf(join),
    rows: placement.estimator.rows(join),
  };
}

function sidesOf({ left, right }: Join, placement: Placement): Sides {
  return { left: placement.place(left), right: placement.place(right) };
}

function waysToJoin(join: Join, { left, right }: Sides, placement: Placement): Alignment[] {
  const keys = joinKeys(join);
  const reason = keys.length > 0 ? 'the sides of a join are not co-located' : 'a join with no key compares all pairs';
  const spread = (meeting: HashedMeeting): Pair | undefined => spreadHeavyKeys(join, meeting, placement);
  return [
    ...COPYABLE[join.type].flatMap((side) => byCopying({ join, left, right, side, reason }, placement) ?? []),
    ...alignments({ operator: join, left, right, keys, reason, spread }, placement),
  ];
}

/** A semi or anti join needs each right row only once, which matters if they have to move. */
function waysWithoutRepeats(join: Join, placement: Placement): Alignment[] {
  const right = join.type === 'semi' || join.type === 'anti' ? withoutRepeats(join.right) : undefined;
  const rows = placement.estimator.rows(join.right);
  if (!right || placement.estimator.rows(right) > rows * MOST_DISTINCT) return [];
  const dropping = joinCost(rows, placement.estimator.rows(right));
  const distinct = { ...join, right };
  return waysToJoin(distinct, sidesOf(distinct, placement), placement).map((way) => ({
    ...way,
    cost: way.cost + dropping,
  }));
}

interface Copying {
  readonly join: Join;
  readonly left: Placed;
  readonly right: Placed;
  /** The one to copy. */
  readonly side: 'left' | 'right';
  readonly reason: string;
}

/** Leaves one side where it is, and has all of the other at each of its sites: a mirror, a replica or a broadcast. */
function byCopying({ join, left, right, side, reason }: Copying, placement: Placement): Alignment | undefined {
  const [kept, copied] = side === 'right' ? [left, right] : [right, left];
  const hasCopy = (part: Part, all: readonly Part[]): boolean => computesItself(copied.source, part, all, placement);
  const stays = (part: Part): boolean =>
    !isRemote(part) || (hasCopy(part, kept.parts) && accepts(part, join, kept.parts, placement));
  const onCoordinator = kept.parts.some((part) => part.sites[0]?.kind === 'coordinator');
  if (onCoordinator && copied.rows > COORDINATOR_ROWS) return undefined;
  const sites = sitesOf(kept.parts).length;
  const leaving = kept.parts.filter((part) => !stays(part)).length;
  const receivers = sitesOf(kept.parts.filter((part) => !hasCopy(part, kept.parts))).length;
  return {
    cost:
      joinCost(kept.rows / (sites - Math.max(0, leaving - 1)), copied.rows) +
      (leaving > 0 ? moveCost(kept, leaving / sites) : 0) +
      (receivers > 0 ? copyCost(copied, receivers) : 0),
    build: () => {
      const { parts } = relocate(kept, stays, 'a remote server cannot be sent the other side of a join', placement);
      const lacking = parts.filter((part) => !hasCopy(part, parts));
      const received = lacking.length > 0 ? broadcast(copied, sitesOf(lacking), reason, placement) : join[side];
      return parts.map((part) => {
        const copy = { plan: lacking.includes(part) ? received : join[side] };
        return side === 'right'
          ? { left: part, right: copy, sites: part.sites }
          : { left: copy, right: part, sites: part.sites };
      });
    },
  };
}

/** A side that may be padded with NULLs no longer tells where a row is. */
function hashingOf(join: Join, { left, right }: Pair): Hashing | undefined {
  if (join.type !== 'inner') return join.type === 'full' ? undefined : left.hashing;
  const hashing = left.hashing ?? right.hashing;
  const equal = joinKeys(join).map((key) => [uncast(key.left), uncast(key.right)]);
  const withEquals = (aliases: readonly Column[]): Column[] =>
    equal
      .filter((sides) => sides.some((side) => side.kind === 'column' && aliases.some(({ id }) => id === side.id)))
      .flatMap((sides) => sides.filter((side) => side.kind === 'column'));
  const keys = hashing?.keys.map((aliases, at) =>
    uniqueColumns([...aliases, ...(right.hashing?.keys[at] ?? []), ...withEquals(aliases)]),
  );
  return hashing && keys && { map: hashing.map, keys };
}
