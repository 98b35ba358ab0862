// Finds the keys of a join that would give one node far more rows than the others. They are known by their hash slots.
import { slotsOf } from '@colonnade/catalog';
import type { Expression, Join } from '@colonnade/sql';
import { uncast } from '../analysis/casts.ts';
import { type Equality, joinKeys, signatureOf } from '../analysis/conditions.ts';
import { hasTestableSlot } from '../compose/hash-slots.ts';
import type { HashedMeeting, Side } from './alignments.ts';
import type { Placement } from './placed.ts';

/** A key is heavy if it alone puts its node this far above the mean, and has enough rows to repay another exchange. */
const LEAST_EXCESS = 0.1;
const LEAST_ROWS = 20_000;

export interface HeavySide {
  /** The part of the join's key that tells whether a row is heavy. */
  readonly key: Expression;
  /** The slots in which this side has many rows. */
  readonly slots: readonly number[];
  /** Those of them for which it is the other side's rows that are copied to every node. */
  readonly spread: readonly number[];
  /** It has many rows whose key is NULL, and those match nothing. */
  readonly nulls: boolean;
}

export type HeavyKeys = Readonly<Record<Side, HeavySide>> & { readonly nullsMatch: boolean };

interface Weights {
  readonly slots: ReadonlyMap<number, number>;
  readonly nulls: number;
}

/** `mayCopy` tells whether the join can have a side's rows on several nodes. */
export function findHeavyKeys(
  join: Join,
  meeting: HashedMeeting,
  mayCopy: (side: Side) => boolean,
  placement: Placement,
): HeavyKeys | undefined {
  const candidates = meeting.keys.map((key) => {
    const isThis = (other: Equality): boolean =>
      signatureOf(uncast(other.left)) === signatureOf(key.left) &&
      signatureOf(uncast(other.right)) === signatureOf(key.right);
    const equality = { ...key, nullsMatch: joinKeys(join).every((other) => !isThis(other) || other.nullsMatch) };
    const [left, right] = [weigh(equality, 'left', meeting, placement), weigh(equality, 'right', meeting, placement)];
    const slots = [...left.slots.values(), ...right.slots.values()].reduce((sum, rows) => sum + rows, 0);
    return { equality, left, right, rows: slots + left.nulls + right.nulls };
  });
  // A key of several parts is no heavier than its lightest part.
  const { equality, left, right } = candidates.reduce((a, b) => (b.rows < a.rows ? b : a));
  if (!hasTestableSlot(equality.left) || !hasTestableSlot(equality.right)) return undefined;
  const spreader = (slot: number): Side | undefined => {
    const [onLeft, onRight] = [left.slots.get(slot) ?? 0, right.slots.get(slot) ?? 0];
    // The copies of a semi or anti join's right rows have no repeats.
    const isLeft = join.type === 'semi' || join.type === 'anti' ? onLeft > 0 : onLeft >= onRight;
    return mayCopy(isLeft ? 'right' : 'left') ? (isLeft ? 'left' : 'right') : undefined;
  };
  const sideOf = (side: Side, weights: Weights): HeavySide => {
    const slots = [...weights.slots.keys()].filter((slot) => spreader(slot) !== undefined);
    const spread = slots.filter((slot) => spreader(slot) === side);
    return { key: equality[side], slots, spread, nulls: weights.nulls > 0 };
  };
  const heavy = { left: sideOf('left', left), right: sideOf('right', right), nullsMatch: equality.nullsMatch };
  return [heavy.left, heavy.right].some(({ slots, nulls }) => slots.length > 0 || nulls) ? heavy : undefined;
}

/** The rows of each heavy key on one side. Rows that are on their key's node already have to be read there anyway. */
function weigh(equality: Equality, side: Side, meeting: HashedMeeting, { estimator }: Placement): Weights {
  const [key, { source, rows }] = [equality[side], meeting[side]];
  const moves = source !== undefined && !meeting.inPlace[side];
  const common = moves && key.kind === 'column' ? estimator.column(source, key)?.common : undefined;
  if (!common) return { slots: new Map(), nulls: 0 };
  const total = meeting.left.rows + meeting.right.rows;
  const isHeavy = (share: number): boolean =>
    share * rows >= LEAST_ROWS && share * rows * (meeting.map.sites.length - 1) >= total * LEAST_EXCESS;
  const slots = new Map(common.slots.flatMap(([slot, share]) => (isHeavy(share) ? [[slot, share * rows]] : [])));
  const nulls = isHeavy(common.nulls) ? common.nulls * rows : 0;
  if (nulls === 0 || !equality.nullsMatch) return { slots, nulls };
  for (const slot of slotsOf([key.type], [[null]])) slots.set(slot, (slots.get(slot) ?? 0) + nulls);
  return { slots, nulls: 0 };
}
