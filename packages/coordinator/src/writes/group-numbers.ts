// A group's inserts take their sequences' values in the commit that holds their rows. Nobody sees a value before that
// commit, which fails if the sequence has moved meanwhile. So none is set aside, and none is given twice.
import { type ClusterState, lastDrawn, type MoveAction, type StoredTable } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Branch, type EffectCall, type Expression, isEffectCall, literal, type Values } from '@colonnade/sql';
import { hasCalls } from '../queries/sequences/evaluation.ts';
import { type Move, proposeMoves } from '../queries/sequences/moves.ts';
import { advances, operationOf } from '../queries/sequences/operations.ts';
import { isRandom, projectedValues, substituted } from '../queries/sequences/reshape.ts';
import { sessionValues } from '../queries/sequences/session-values.ts';
import { constantsOf } from '../queries/sequences/step.ts';
import type { ReadContext } from '../session/contexts.ts';

/** For so long after a group has lost to another user of its sequences, values are drawn in commits that all can share. */
const GIVE_WAY_MS = 1000;

/** Rows of constants, random values and calls of `nextval`, with a move for each such call, row by row. */
export interface Unnumbered {
  readonly values: Values;
  readonly moves: readonly Move[];
}

const lostAt = new WeakMap<StoredTable, number>();

export function giveWay(table: StoredTable): void {
  lostAt.set(table, performance.now());
}

export function unnumbered(context: ReadContext, table: StoredTable, rows: Branch): Unnumbered | undefined {
  const values = projectedValues(rows.plan);
  if (values.kind !== 'values' || !rows.columns.every(({ id }, at) => id === values.columns[at]?.id)) return undefined;
  const calls = values.rows.flatMap((row) =>
    row.filter((value) => value.kind !== 'literal' && !isRandom(value)).map(drawIn),
  );
  if (!calls.every((call) => call !== undefined)) return undefined;
  if (calls.length > 0 && performance.now() - (lostAt.get(table) ?? -Infinity) < GIVE_WAY_MS) return undefined;
  const moves = calls.map((call) => operationOf(context, call.name, present(constantsOf(call))) as Move);
  return { values, moves };
}

/** The call, if the value is only that, with its column's cast and test for NULL. */
function drawIn(value: Expression): EffectCall | undefined {
  if (isEffectCall(value))
    return advances(value.name) && constantsOf(value)?.includes(null) === false ? value : undefined;
  if (value.kind !== 'call' || (value.name !== 'cast' && value.name !== 'coalesce')) return undefined;
  const [first, ...rest] = value.args;
  return first && !rest.some(hasCalls) ? drawIn(first) : undefined;
}

export interface Numbered {
  readonly rows: Values['rows'];
  /** They must commit with the rows. */
  readonly actions: readonly MoveAction[];
  /** Once they have, it gives each session its `currval`. */
  readonly onCommit: () => void;
}

export function numberAt(
  head: ClusterState,
  inserts: readonly (Unnumbered & { readonly guest: Pick<ReadContext, 'session' | 'running'> })[],
): Numbered {
  const moves = inserts.flatMap(({ guest, moves: own }) => own.map((move) => ({ ...move, guest })));
  const { actions, draws } = proposeMoves(head, moves);
  const numbers = draws.map((draw) => lastDrawn(present(draw)));
  const next = numbers.values();
  const filled = (value: Expression): Expression => {
    if (isEffectCall(value)) return literal(value.type, present(next.next().value));
    if (value.kind !== 'call' || !hasCalls(value)) return value;
    return substituted({ ...value, args: value.args.map((arg, at) => (at === 0 ? filled(arg) : arg)) }, new Map());
  };
  const onCommit = (): void => {
    for (const [at, { guest, sequence }] of moves.entries()) {
      const session = sessionValues(guest);
      session.current.set(sequence.id, present(numbers[at]));
      session.last = sequence.id;
    }
  };
  return { rows: inserts.flatMap(({ values }) => values.rows.map((row) => row.map(filled))), actions, onCommit };
}
