// What currval and lastval read.
import type { Sequence } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { ReadContext } from '../../session/contexts.ts';

export interface SessionValues {
  /** By the sequence's id. */
  readonly current: Map<number, bigint>;
  /** The sequence that `nextval` was last called on. */
  last?: number;
}

const bySession = new WeakMap<object, SessionValues>();

/** A statement with no session is its own. */
export function sessionValues({ session, running }: Pick<ReadContext, 'session' | 'running'>): SessionValues {
  const values = bySession.get(session ?? running) ?? { current: new Map() };
  bySession.set(session ?? running, values);
  return values;
}

export function forgetSessionValues({ session, running }: ReadContext): void {
  bySession.delete(session ?? running);
}

/** The sequences that a step of a statement has read, and those that it has moved more than once. */
export interface Touched {
  readonly read: readonly (Sequence | 'any')[];
  readonly movedOften: readonly Sequence[];
}

const byStatement = new WeakMap<ReadContext, Touched[]>();

/** Each step takes all its rows before the next takes any, where PostgreSQL would take each row through all the steps. */
export function checkAmongSteps(context: ReadContext, step: Touched): void {
  if (step.read.length + step.movedOften.length === 0) return;
  const earlier = byStatement.get(context) ?? [];
  const sees = ({ read }: Touched, { movedOften }: Touched): boolean =>
    read.some((seen) => movedOften.some(({ id }) => seen === 'any' || seen.id === id));
  if (earlier.some((other) => sees(step, other) || sees(other, step)))
    throw unsupported('currval or lastval of a sequence that another part of the statement advances for several rows');
  earlier.push(step);
  byStatement.set(context, earlier);
}

export function hasReadValues(context: ReadContext): boolean {
  return byStatement.get(context)?.some(({ read }) => read.length > 0) ?? false;
}
