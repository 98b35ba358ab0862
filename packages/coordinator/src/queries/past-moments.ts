// Reads the journal for a statement. Its pin keeps all that any state from its snapshot on lists.
import { type ClusterState, type Database, isLive, periodOf, TIMESTAMPTZ } from '@colonnade/catalog';
import { readWhole, type Worker } from '@colonnade/executor';
import { Journal } from '@colonnade/log';
import { ColonnadeError, present } from '@colonnade/protocol';
import { momentsIn, parseValue } from '@colonnade/sql';
import { labelOf } from '../names/lookup.ts';
import { checkReach, noteMoments, type Recalled } from '../names/past.ts';
import { bindContext } from '../names/relations.ts';
import type { ReadContext } from '../session/contexts.ts';

export interface JournalReader {
  readonly worker: Worker;
  readonly signal: AbortSignal;
}

/** A time without a zone is in UTC. */
export function parseMoment(text: string): number {
  return Number(parseValue(text, TIMESTAMPTZ, 'UTC'));
}

export function journalOf({ worker, signal }: JournalReader, state: ClusterState): Journal {
  return new Journal(state, (file) => readWhole({ state, worker, signal }, file), signal);
}

/** `state` has only what has committed, and every commit up to the moment. */
export async function recall(
  reader: JournalReader,
  state: ClusterState,
  database: Database,
  moment: number,
): Promise<Recalled> {
  if (moment > Math.max(Date.now() * 1000, state.history.at))
    throw new ColonnadeError('22023', 'that moment is in the future');
  const label = `database "${database.name}"`;
  checkReach(state, database, moment, label);
  const past = await journalOf(reader, state).pastAt(moment);
  const then = past.state.databases.get(database.id);
  if (!then) throw new ColonnadeError('72000', `${label} did not exist at that moment`);
  if (periodOf(then) === 0) checkReach(state, then, moment, label);
  return {
    ...past,
    wholeSegmentsOf(table) {
      checkReach(state, database, moment, labelOf(table), [table.id]);
      if (isLive(past.state.tables.get(table.id))) return [];
      return present(past.segmentsOf(table.id), `the history of "${table.name}"`);
    },
  };
}

/** Comes before the statement is bound. A moment that cannot be read raises its error where it is named. */
export function readyForPast(context: ReadContext, sql = context.request.sql): Promise<void> | undefined {
  const moments = momentsIn(sql, () => bindContext(context));
  return moments.length > 0 ? recallAll(context, moments) : undefined;
}

async function recallAll(context: ReadContext, moments: readonly number[]): Promise<void> {
  context.readsMoment = true;
  // A moment may be later than the transaction's snapshot.
  const head = await context.head();
  const database = head.databases.get(context.database.id) ?? context.database;
  const found = new Map<number, () => Recalled>();
  for (const moment of moments) {
    const outcome = await recall(context, head, database, moment).then(
      (past) => () => past,
      (error: unknown) => () => {
        throw error;
      },
    );
    found.set(moment, outcome);
  }
  noteMoments(context, found);
}
