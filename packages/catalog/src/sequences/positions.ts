// A sequence's position is no part of its definition: it moves by commits of its own, which no rollback undoes.
import type { MoveAction, Sequence, SequencePosition } from './sequence.ts';

/** By `runOf`. */
export type SequencePositions = ReadonlyMap<string, SequencePosition>;

export function runOf({ id, run }: Sequence): string {
  return `${id}.${run.number}.${run.id}`;
}

export function positionIn(positions: SequencePositions, sequence: Sequence): SequencePosition {
  return positions.get(runOf(sequence)) ?? { last: sequence.run.first, called: false };
}

export function moveSequence(sequence: Sequence, to: SequencePosition, from?: SequencePosition): MoveAction {
  return { kind: 'moveSequence', run: runOf(sequence), from, to };
}

/** Values that follow one another: `ahead` of them from `first`, and then rounds of `period` from `again`. */
export interface Draw {
  readonly first: bigint;
  readonly increment: bigint;
  readonly ahead: bigint;
  readonly again: bigint;
  readonly period: bigint;
  /** Fewer than were wanted, if the sequence has reached its end. */
  readonly count: bigint;
}

export function drawFrom(sequence: Sequence, { last, called }: SequencePosition, wanted: bigint): Draw {
  const [increment, min, max] = [BigInt(sequence.increment), BigInt(sequence.min), BigInt(sequence.max)];
  const [again, end] = increment > 0n ? [min, max] : [max, min];
  const from = (value: bigint): bigint => ((end - value) * increment < 0n ? 0n : (end - value) / increment + 1n);
  const first = BigInt(last) + (called ? increment : 0n);
  const ahead = from(first);
  return {
    first,
    increment,
    ahead,
    again,
    period: from(again),
    count: sequence.cycle || wanted < ahead ? wanted : ahead,
  };
}

export function lastDrawn({ first, increment, ahead, again, period, count }: Draw): bigint {
  const nth = count - 1n;
  return nth < ahead ? first + increment * nth : again + increment * ((nth - ahead) % period);
}
