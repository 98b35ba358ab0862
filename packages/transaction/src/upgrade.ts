import {
  type Action,
  type ClusterState,
  identityCounter,
  moveSequence,
  OBJECT_IDS,
  put,
  withSequences,
} from '@colonnade/catalog';

/** What brings the catalog of an earlier release to the form that this one works with. There is none once it is so. */
export function upgradeActions({ tables: all, counters }: ClusterState): Action[] {
  const from = counters.get(OBJECT_IDS) ?? 0;
  const { tables, sequences } = withSequences(
    [...all.values()],
    from,
    (table, column) => counters.get(identityCounter(table.id, column)) ?? 0,
  );
  if (tables.length === 0) return [];
  return [
    { kind: 'count', counter: OBJECT_IDS, from, to: from + sequences.length },
    ...tables.map((table) => put('tables', table)),
    ...sequences.map(({ sequence }) => put('sequences', sequence)),
    ...sequences.flatMap(({ sequence, position }) => (position ? [moveSequence(sequence, position)] : [])),
  ];
}
