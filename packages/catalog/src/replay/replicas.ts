// What actions do to the replicas of segments.

import { dataOf } from '../cluster.ts';
import type { ReplicaChange } from '../data-actions.ts';
import { JOURNAL, keptLists } from '../history/reach.ts';
import type { Segment } from '../segments.ts';
import type { Draft } from './draft.ts';
import { changeHistory } from './eras.ts';

export function setReplicas(draft: Draft, table: number, changes: readonly ReplicaChange[]): void {
  const { state } = draft;
  const byId = new Map(changes.map((change) => [change.segment, change]));
  mapSegments(draft, [table], (segment) => {
    const change = byId.get(segment.id);
    return change && `${change.from}` === `${segment.replicas}` ? { ...segment, replicas: change.to } : segment;
  });
  const released = changes.flatMap(({ segment, from, to }) =>
    from.filter((node) => !to.includes(node)).map((node) => ({ version: state.version, segment, node })),
  );
  state.released = draft.appended(state.released, released);
}

export function forgetReplica(draft: Draft, node: string): void {
  const { data, retired, history } = draft.state;
  const tables = new Set([...data.keys(), ...[...retired, ...keptLists(history)].map(({ table }) => table)]);
  mapSegments(draft, [...tables], (segment) =>
    segment.replicas.includes(node)
      ? { ...segment, replicas: segment.replicas.filter((name) => name !== node) }
      : segment,
  );
}

/** The tables' segments, those that they have retired, and those that history keeps. Any other table that shares one has a record of its own. */
function mapSegments(draft: Draft, tables: readonly number[], map: <S extends Segment>(segment: S) => S): void {
  const { state } = draft;
  for (const table of tables)
    if (state.data.has(table)) draft.update(table, { segments: dataOf(state, table).segments.map(map) });
  state.retired = state.retired.map((old) =>
    tables.includes(old.table) ? { ...old, segments: old.segments.map(map) } : old,
  );
  const { eras, journal } = state.history;
  changeHistory(draft, {
    eras: eras.map((era) => (tables.includes(era.table) ? { ...era, segments: era.segments.map(map) } : era)),
    journal: tables.includes(JOURNAL) ? journal.map(map) : journal,
  });
}
