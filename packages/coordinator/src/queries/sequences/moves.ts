// nextval and setval, as commits of their own. No value is set aside, so all coordinators see one order.
import {
  type ClusterState,
  type Draw,
  drawFrom,
  lastDrawn,
  type MoveAction,
  moveSequence,
  positionIn,
  type Sequence,
  type SequencePosition,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { ReadContext } from '../../session/contexts.ts';

export type Move = { readonly sequence: Sequence } & ({ readonly count: bigint } | { readonly to: SequencePosition });

export interface Moved {
  /** One for each move that was made, and undefined for a `setval`. */
  readonly draws: readonly (Draw | undefined)[];
  /** Why the next was not made in full. Those before it stand. */
  readonly failure?: ColonnadeError;
}

/** Makes them in order, in one commit. */
export async function makeMoves({ counters, transaction }: ReadContext, moves: readonly Move[]): Promise<Moved> {
  if (moves.length === 0) return { draws: [] };
  const own = new Set(
    transaction.actions.flatMap((action) =>
      action.kind === 'put' && action.into === 'sequences' ? action.object.id : [],
    ),
  );
  // Another's ALTER or RESTART counts at once, whatever the snapshot.
  return counters.advance((head) =>
    decide(head, moves, (seen) => (own.has(seen.id) ? seen : head.sequences.get(seen.id))),
  );
}

/** For a commit of the caller's, which fails if a sequence is no longer where `head` has it. All are made, or it throws. */
export function proposeMoves(head: ClusterState, moves: readonly Move[]): Moved & { actions: MoveAction[] } {
  const { actions, result } = decide(head, moves, ({ id }) => head.sequences.get(id));
  if (result.failure) throw result.failure;
  return { ...result, actions: actions.map((action) => ({ ...action, from: head.positions.get(action.run) })) };
}

function decide(
  { positions }: ClusterState,
  moves: readonly Move[],
  current: (seen: Sequence) => Sequence | undefined,
): { actions: MoveAction[]; result: Moved } {
  const made = new Map<number, MoveAction>();
  const draws: (Draw | undefined)[] = [];
  const end = (failure?: ColonnadeError) => ({ actions: [...made.values()], result: { draws, failure } });
  for (const move of moves) {
    const { id, name } = move.sequence;
    const sequence = current(move.sequence);
    if (!sequence) return end(new ColonnadeError('42P01', `relation "${name}" does not exist`));
    if ('to' in move) {
      const value = BigInt(move.to.last);
      if (value < BigInt(sequence.min) || value > BigInt(sequence.max)) return end(outOfBounds(sequence, value));
      made.set(id, moveSequence(sequence, move.to));
      draws.push(undefined);
      continue;
    }
    const draw = drawFrom(sequence, made.get(id)?.to ?? positionIn(positions, sequence), move.count);
    if (draw.count > 0n) made.set(id, moveSequence(sequence, { last: String(lastDrawn(draw)), called: true }));
    if (draw.count < move.count) return end(exhausted(sequence));
    draws.push(draw);
  }
  return end();
}

function outOfBounds({ name, min, max }: Sequence, value: bigint): ColonnadeError {
  return new ColonnadeError('22003', `setval: value ${value} is out of bounds for sequence "${name}" (${min}..${max})`);
}

function exhausted({ name, increment, min, max }: Sequence): ColonnadeError {
  const [end, value] = BigInt(increment) > 0n ? ['maximum', max] : ['minimum', min];
  return new ColonnadeError('2200H', `nextval: reached ${end} value of sequence "${name}" (${value})`);
}
