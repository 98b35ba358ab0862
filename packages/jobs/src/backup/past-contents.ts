// A backup carries the cluster's history since the one before, so its contents can be taken back to a moment in between.
import {
  type Action,
  type ClusterState,
  EMPTY_STATE,
  hasSegments,
  type Listed,
  moveSequence,
  NO_DATA,
  NO_HISTORY,
  type ObjectCollection,
  periodOf,
  put,
  qualifiedName,
  ROW_ID_COLUMN,
  type Segment,
  type Table,
  wholeSince,
  withActions,
} from '@colonnade/catalog';
import { Journal } from '@colonnade/log';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  type BackupContents,
  type BackupHistory,
  type BackupSegment,
  backupSegment,
  contentsOf,
  reseal,
  tablesOf,
} from './contents.ts';

/** `logins` has each stored login of the past, and the same under the backup's key. */
export function backupHistory({ history }: ClusterState, logins: ReadonlyMap<string, string>): BackupHistory {
  const { at, since, limits, journal, recent, eras } = history;
  return {
    at,
    since,
    limits,
    recent,
    journal: journal.map((file) => ({ ...backupSegment(file), from: file.from, to: file.to })),
    eras: eras.map(({ table, endedAt, segments }) => ({
      table,
      endedAt,
      segments: segments.map((segment) => ({
        ...backupSegment(segment),
        until: segment.until,
        purged: segment.purged,
      })),
    })),
    logins: [...logins],
  };
}

/** In microseconds. No commit up to it is missing from the backup. */
export function lastMomentOf({ takenAt, history }: BackupContents): number {
  return Math.max(Date.parse(takenAt) * 1000, history?.at ?? 0);
}

/** With only the history that an earlier backup does not cover. The first has none. */
export function following(contents: BackupContents, previous: BackupContents | undefined): BackupContents {
  const { history } = contents;
  if (!history) return contents;
  const since = Math.max(history.since, Math.min(history.at, previous ? lastMomentOf(previous) : Infinity));
  const eras = history.eras
    .filter(({ endedAt = Infinity }) => endedAt > since)
    .map((era) => ({ ...era, segments: era.segments.filter(({ until }) => until > since) }));
  const [journal, recent] = [
    history.journal.filter(({ to }) => to > since),
    history.recent.filter(({ at }) => at > since),
  ];
  return {
    ...contents,
    history: { ...history, since, eras, journal, recent, logins: since < history.at ? history.logins : [] },
  };
}

/** The contents of a backup that was taken at that moment. `choose` picks the objects that are to be restored. */
export async function contentsAt(
  contents: BackupContents,
  moment: number,
  read: (file: BackupSegment) => Promise<Buffer>,
  choose: (objects: readonly Listed[]) => readonly Listed[],
): Promise<BackupContents> {
  const { history, cluster } = contents;
  if (moment >= (history?.at ?? lastMomentOf(contents))) return { ...contents, history: undefined };
  if (!history || moment < history.since) throw outOfReach('the cluster');
  const state = stateOf(contents, history);
  const past = await new Journal(state, read).pastAt(moment);
  const whole = (table: Table): readonly Segment[] => {
    const { database } = present(past.state.schemas.get(table.schema));
    const kept = [past.state, state].every(
      ({ databases }) => !databases.has(database) || periodOf(present(databases.get(database))) > 0,
    );
    const segments = kept && moment >= wholeSince(state.history, [database, table.id]) && past.segmentsOf(table.id);
    if (segments) return segments;
    throw outOfReach(qualifiedName(past.state, table.id));
  };
  const takenAt = new Date(moment / 1000);
  const tables = tablesOf(choose(contentsOf(past.state, cluster, takenAt).objects)).filter(hasSegments);
  const data = new Map(
    tables.map((table) => [table.id, { ...NO_DATA, segments: whole(table), loads: past.loadsOf(table.id) }]),
  );
  const then = contentsOf({ ...past.state, data }, cluster, takenAt);
  const logins = new Map(history.logins);
  return { ...then, objects: reseal(then.objects, (sealed) => logins.get(sealed) ?? sealed) };
}

function outOfReach(what: string): ColonnadeError {
  return new ColonnadeError('72000', `no backup has the history of ${what} at that moment`, {
    hint: 'A backup reaches back to the one before it, as far as the cluster still had that history. Choose one with --backup.',
  });
}

function asSegment<S extends BackupSegment>({ idRange, ...segment }: S): Omit<S, 'idRange'> & Segment {
  const columns: Segment['columns'] = idRange
    ? { [ROW_ID_COLUMN]: { nulls: 0, sketch: '', min: idRange[0], max: idRange[1] } }
    : {};
  return { ...segment, columns, shard: 0, replicas: [] } as Omit<S, 'idRange'> & Segment;
}

function stateOf({ objects, data, positions = [], progress }: BackupContents, history: BackupHistory): ClusterState {
  const catalog = withActions(
    EMPTY_STATE,
    objects.map(({ collection, object }) => put<ObjectCollection>(collection, object)),
  );
  const moves = positions.flatMap(([id, position]): Action | [] => {
    const sequence = catalog.sequences.get(id);
    return sequence ? moveSequence(sequence, position) : [];
  });
  const eras = history.eras.map((era) => ({
    ...era,
    database: 0,
    period: 0,
    droppedColumns: [],
    segments: era.segments.map(asSegment),
  }));
  return {
    ...withActions(catalog, moves),
    data: new Map(
      data.map(({ table, segments, loads }) => [table, { ...NO_DATA, segments: segments.map(asSegment), loads }]),
    ),
    progress: new Map(progress),
    history: {
      ...NO_HISTORY,
      ...history,
      eras,
      journal: history.journal.map((file) => ({ ...asSegment(file), level: 0 })),
    },
  };
}
