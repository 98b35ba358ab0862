// What actions do to the replicas of segments.

import { dataOf } from '../cluster.ts';
import type { ReplicaChange } from '../data-actions.ts';
import type { Segment } from '../segments.ts';
import type { Draft } from './draft.ts';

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
  const tables = new Set([...draft.state.data.keys(), ...draft.state.retired.map(({ table }) => table)]);
  mapSegments(draft, [...tables], (segment) =>
    segment.replicas.includes(node)
      ? { ...segment, replicas: segment.replicas.filter((name) => name !== node) }
      : segment,
  );
}

/** Both the tables' segments, and those that they have retired. */
function mapSegments(draft: Draft, tables: readonly number[], map: (segment: Segment) => Segment): void {
  const { state } = draft;
  for (const table of tables)
    if (state.data.has(table)) draft.update(table, { segments: dataOf(state, table).segments.map(map) });
  state.retired = state.retired.map((old) =>
    tables.includes(old.table) ? { ...old, segments: old.segments.map(map) } : old,
  );
}
