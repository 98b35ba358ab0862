// One side's rows with a heavy key go to any node, and the other side's rows with that key go to every node.
import { SMALLINT } from '@colonnade/catalog';
import { and, type Column, columnsOf, type Expression, isNull, type Join, not, or, type Plan } from '@colonnade/sql';
import { columnsIn, outputsOf } from '../analysis/columns.ts';
import { isMovable } from '../analysis/effects.ts';
import { hasOneSpelling } from '../analysis/groups.ts';
import { copyOf } from '../compose/copy.ts';
import { compared } from '../compose/expressions.ts';
import { hasTestableSlot, inSlots } from '../compose/hash-slots.ts';
import {
  concatenated,
  distinctRows,
  filtered,
  joined,
  partially,
  picked,
  withoutRepeats,
} from '../compose/operators.ts';
import { type HashedMeeting, type Pair, type Side, shuffled } from './alignments.ts';
import { broadcast } from './exchanges.ts';
import { findHeavyKeys, type HeavyKeys } from './heavy-keys.ts';
import { isCheapToRepeat } from './moving-rows.ts';
import type { Part, Placement } from './placed.ts';

const OTHER = { left: 'right', right: 'left' } as const;

/** A side whose unmatched rows are kept must not simply be copied, as each copy would keep them. Nor must a semi join's left. */
export const COPYABLE: Readonly<Record<Join['type'], readonly Side[]>> = {
  inner: ['right', 'left'],
  left: ['right'],
  semi: ['right'],
  anti: ['right'],
  full: [],
};

interface Spreading {
  readonly join: Join;
  readonly meeting: HashedMeeting;
  readonly heavy: HeavyKeys;
  /** Each side's rows, each on one node. */
  readonly arrived: Readonly<Record<Side, Part>>;
}

/** Undefined if the join has no heavy key. */
export function spreadHeavyKeys(join: Join, meeting: HashedMeeting, placement: Placement): Pair | undefined {
  const mayCopy = (side: Side): boolean =>
    COPYABLE[join.type].includes(side) ||
    (isMovable(join.condition) &&
      comparedColumns(join, side).every((column) => hasOneSpelling(column) && hasTestableSlot(column)));
  const heavy = findHeavyKeys(join, meeting, mayCopy, placement);
  if (!heavy || !meeting.left.source || !meeting.right.source) return undefined;
  const arrived = {
    left: arrive('left', heavy, meeting, placement),
    right: arrive('right', heavy, meeting, placement),
  };
  const spreading = { join, meeting, heavy, arrived };
  const [left, right] = [withCopies('left', spreading, placement), withCopies('right', spreading, placement)];
  // A NULL key has no part in the result of these two, so its rows may have been anywhere.
  const staysHashed = ['inner', 'semi'].includes(join.type) && heavy.left.slots.length + heavy.right.slots.length === 0;
  return {
    left: { plan: left.plan, hashing: staysHashed ? arrived.left.hashing : undefined },
    right: { plan: right.plan, hashing: staysHashed ? arrived.right.hashing : undefined },
    sites: meeting.map.sites,
    decided: left.decided,
  };
}

const comparedColumns = (join: Join, side: Side): Column[] =>
  columnsIn(join.condition).filter(({ id }) => outputsOf(join[side]).has(id));

/** The hash leaves out a NULL, so the rows that get no salt go where their keys alone would send them. */
function arrive(side: Side, heavy: HeavyKeys, meeting: HashedMeeting, placement: Placement): Part {
  const { key, slots, nulls } = heavy[side];
  const tests = [...(slots.length > 0 ? [inSlots([key], slots)] : []), ...(nulls ? [isNull(key)] : [])];
  const salt: Expression = { kind: 'call', name: 'salt', args: [or(tests)], type: SMALLINT };
  const there = meeting.inPlace[side];
  const isReadTwice = heavy[OTHER[side]].spread.length > 0;
  if (there && (!isReadTwice || isCheapToRepeat(there.plan))) return there;
  return shuffled(meeting, side, placement, tests.length > 0 ? salt : undefined);
}

function withCopies(side: Side, spreading: Spreading, placement: Placement): { plan: Plan; decided?: Plan } {
  const { join, meeting, heavy, arrived } = spreading;
  const [{ plan, sites }, { key }, slots] = [arrived[side], heavy[side], heavy[OTHER[side]].spread];
  if (slots.length === 0) return { plan };
  const isCopied = and([inSlots([key], slots), ...(heavy.nullsMatch ? [] : [not(isNull(key))])]);
  const [originals, others] = [filtered(plan, [isCopied]), filtered(plan, [not(isCopied)])];
  const columns = columnsOf(join[side]);
  const toAll = (rows: Plan, from: Part['sites'], sent: readonly Column[], reason: string): Plan => {
    const placed = { parts: [{ plan: rows, sites: from }], columns: sent, rows: slots.length };
    return broadcast(placed, meeting.map.sites, reason, placement);
  };
  const onlyTested = join.type === 'semi' || join.type === 'anti';
  const needed = picked(originals, columns);
  const sent = (onlyTested && side === 'right' && withoutRepeats(needed)) || needed;
  const copies = toAll(sent, sites, columns, 'the rows with a heavy key are spread over the nodes');
  if (COPYABLE[join.type].includes(side)) return { plan: concatenated([others, copies], columns) };

  // Whether such a row has a match is known only once every node has said which of the copies it can match.
  const matched: Join = { ...joined('semi', copies, arrived[OTHER[side]].plan, [join.condition]), hashesLeft: true };
  const read = comparedColumns(join, side);
  const reason = 'a row with a heavy key may have its match on any node';
  const found = copyOf(
    toAll(partially(distinctRows(matched, read)), meeting.map.sites, read, reason),
    placement.newColumn,
  );
  const isFound = read.map((column) => compared('is not distinct from', column, found.columnFor(column)));
  const those = (type: Join['type']): Plan => joined(type, originals, found.plan, isFound);
  if (onlyTested) return { plan: others, decided: those(join.type) };
  return { plan: concatenated([others, matched, those('anti')], columns) };
}
