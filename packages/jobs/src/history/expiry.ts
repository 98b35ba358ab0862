// Decides what history gives up. The oldest always goes first.
import {
  type Action,
  type ClusterState,
  type Era,
  hasNoCopy,
  heldSegments,
  JOURNAL,
  type JournalFile,
  type KeptSegment,
  keptLists,
  lostReplicas,
  periodOf,
  type Segment,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';

/** Every node has a record of each era that has ended in memory. */
const MOST_ERAS = 10_000;
/** Commits take next to no room, so they are forgotten in lots, and a still cluster stays still. In microseconds. */
const COMMITS_LINGER = 60_000_000;

const neededUntil = (segment: Segment): number => (segment as KeptSegment).until ?? (segment as JournalFile).to;

/** Gives up the moments that need a segment of history. */
export function forgetting(table: number, segment: Segment): Action {
  return { kind: 'forget', of: table === JOURNAL ? undefined : table, before: neededUntil(segment) };
}

/** What is older than its period, past the limit, or without a copy. `now` is in microseconds. */
export function expiry(state: ClusterState, now: number): Action[] {
  const { eras, journal, recent } = state.history;
  const periodFor = ({ database, period }: Era): number => {
    const standing = state.databases.get(database);
    return standing ? periodOf(standing) : period;
  };
  const actions = new Map<number | undefined, Action>();
  for (const era of eras) {
    const before = now - periodFor(era) * 1000;
    const isOld = ({ until }: { readonly until: number }): boolean => until <= before;
    if ((era.endedAt ?? Infinity) <= before || era.segments.some(isOld) || era.droppedColumns.some(isOld))
      actions.set(era.database, { kind: 'forget', of: era.database, before });
  }
  const periods = [...[...state.databases.values()].map(periodOf), ...eras.map(periodFor)];
  const before = now - periods.reduce((a, b) => Math.max(a, b), 0) * 1000;
  if ((journal[0]?.to ?? (recent[0]?.at ?? Infinity) + COMMITS_LINGER) <= before)
    actions.set(undefined, { kind: 'forget', before });
  return [...actions.values(), ...pastTheLimit(eras), ...withoutCopies(state)];
}

function pastTheLimit(eras: readonly Era[]): Action[] {
  if (eras.length <= MOST_ERAS) return [];
  const before = eras.flatMap(({ endedAt }) => endedAt ?? []).sort((a, b) => b - a)[MOST_ERAS];
  return before === undefined ? [] : [{ kind: 'forget', before }];
}

function withoutCopies(state: ClusterState): Action[] {
  return keptLists(state.history).flatMap(({ table, segments }) => {
    const gone = segments.filter((segment) => hasNoCopy(state, segment) && lostReplicas(state, [segment]).length === 0);
    const last = gone.sort((a, b) => neededUntil(a) - neededUntil(b)).at(-1);
    return last ? [forgetting(table, last)] : [];
  });
}

/** Frees so many bytes on each of these nodes, as far as history has them there. What is on its way out counts. */
export function givingWay(state: ClusterState, shortfalls: ReadonlyMap<string, number>): Action[] {
  const held = [...heldSegments(state)];
  const inTables = new Set(held.flatMap(({ segment, retired, kept }) => (retired || kept ? [] : segment.id)));
  const inHistory = new Set(held.flatMap(({ segment, kept }) => (kept ? segment.id : [])));
  let before = 0;
  for (const [node, shortfall] of shortfalls) {
    const there = held.filter(({ segment }) => segment.replicas.includes(node) && !inTables.has(segment.id));
    const leaving = there.filter(({ segment }) => !inHistory.has(segment.id));
    const oldest = there
      .flatMap(({ segment, kept }) => (kept ? segment : []))
      .sort((a, b) => neededUntil(a) - neededUntil(b));
    let freed = leaving.reduce((sum, { segment }) => sum + segment.bytes, 0);
    for (let at = 0; freed < shortfall && at < oldest.length; at++) {
      const segment = present(oldest[at]);
      freed += segment.bytes;
      before = Math.max(before, neededUntil(segment));
    }
  }
  return before > 0 ? [{ kind: 'forget', before }] : [];
}
