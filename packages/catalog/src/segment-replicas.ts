// Where segments are, and where they should be.

import { counted, listOf, present } from '@colonnade/protocol';
import { type Catalog, type ClusterState, dataNodes } from './cluster.ts';
import { keptLists } from './history/reach.ts';
import type { KeptHistory } from './history/records.ts';
import { qualifiedName } from './lookup.ts';
import { pinnedSegments } from './replication/pins.ts';
import type { ReplicationSlot } from './replication/replication-slots.ts';
import { liveRowsIn, MIRROR_SHARD, type Segment } from './segments.ts';
import { nextPlacement } from './shard-placement.ts';

export interface HeldSegment {
  readonly table: number;
  readonly segment: Segment;
  /** No table has it now, but an older snapshot or a subscriber may still read it. */
  readonly retired: boolean;
  /** No table has it now, but history does. It is placed and repaired as a table's is. */
  readonly kept?: true;
}

/** Every segment that must be kept, with the replicas that it has now. */
export function* heldSegments(
  state: Pick<ClusterState, 'data' | 'retired'> & { readonly history?: KeptHistory },
): Generator<HeldSegment> {
  for (const [table, { segments }] of state.data)
    for (const segment of segments) yield { table, segment, retired: false };
  for (const { table, segments } of state.retired)
    for (const segment of segments) yield { table, segment, retired: true };
  for (const { table, segments } of state.history ? keptLists(state.history) : [])
    for (const segment of segments) yield { table, segment, retired: false, kept: true };
}

/** Whether what is on a node's disk counts as a copy. */
export function holdsData({ nodes }: Catalog, name: string): boolean {
  const status = nodes.get(name)?.status;
  return status === 'active' || status === 'filling' || status === 'leaving';
}

/** The replicas that are not lost. */
export function liveReplicas(catalog: Catalog, { replicas }: Segment): string[] {
  return replicas.filter((name) => holdsData(catalog, name));
}

/** Whether its rows are gone: they are neither in the log nor on a node that is still there. */
export function hasNoCopy(catalog: Catalog, segment: Segment): boolean {
  return !segment.inline && liveReplicas(catalog, segment).length === 0;
}

/** The lost nodes that have last copies of these. They are taken back if they start, until they are removed. */
export function lostReplicas(catalog: Catalog, segments: readonly Segment[]): string[] {
  const gone = segments.filter((segment) => hasNoCopy(catalog, segment));
  return [...new Set(gone.flatMap(({ replicas }) => replicas))].filter(
    (name) => catalog.nodes.get(name)?.status === 'lost',
  );
}

/** What to do about rows that have no replica left. `replicas` are their `lostReplicas`. */
export function remedyForLoss(replicas: readonly string[]): string {
  if (replicas.length === 0) return 'Restore them from a backup, or go on without them: colonnade check --discard-lost';
  const names = listOf(replicas.map((name) => `"${name}"`));
  return `Start node ${names} again, which has them. If its disk is gone for good: colonnade node remove ${replicas[0]} --lost`;
}

/** The nodes that should have every segment of a shard, or of the mirror tables: those that serve it, and those that will. */
export function wantedReplicas(catalog: Catalog): (shard: number) => readonly string[] {
  const known = new Map<number, readonly string[]>();
  const find = (id: number): readonly string[] => {
    if (id === MIRROR_SHARD)
      return dataNodes(catalog).flatMap(({ name, status }) => (status === 'leaving' ? [] : name));
    const shard = present(catalog.shards.get(id));
    return [...new Set([...shard.placement, ...nextPlacement(shard)])].filter((name) => holdsData(catalog, name));
  };
  return (shard) => {
    if (!known.has(shard)) known.set(shard, find(shard));
    return present(known.get(shard));
  };
}

/** The disks that must have new rows before they are acknowledged. A lost node counts until it is replaced or removed. */
export function disksNeeded(catalog: Catalog, shard: number): number {
  if (shard !== MIRROR_SHARD) return Math.min(2, nextPlacement(present(catalog.shards.get(shard))).length);
  const lost = [...catalog.nodes.values()].filter(({ role, status }) => role !== 'coordinator' && status === 'lost');
  return Math.min(2, wantedReplicas(catalog)(shard).length + lost.length);
}

/** With `node`, only a segment that it had counts. */
function isGone(catalog: Catalog, segment: Segment, node: string | undefined): boolean {
  return (node === undefined || segment.replicas.includes(node)) && hasNoCopy(catalog, segment);
}

/** Names the tables' rows that have no replica left. */
export function lostRows(state: ClusterState, node?: string): string[] {
  return [...state.data].flatMap(([table, { segments }]) => {
    const gone = segments.filter((segment) => isGone(state, segment, node));
    return gone.length > 0 ? [`${counted(liveRowsIn(gone), 'row')} of ${qualifiedName(state, table)}`] : [];
  });
}

/** The replication slots that have still to send rows that no table has any more, and no replica either. */
export function replicationSlotsWithLoss(state: ClusterState, node?: string): ReplicationSlot[] {
  const gone = state.retired.flatMap(({ segments }) => segments.filter((segment) => isGone(state, segment, node)));
  return [...state.replicationSlots.values()].filter((slot) => {
    const pinned = pinnedSegments([slot]);
    return gone.some(({ id }) => pinned.has(id));
  });
}

/** Names all that has no replica left, if anything. */
export function describeLoss(state: ClusterState, node?: string): string | undefined {
  const unread = replicationSlotsWithLoss(state, node).map(
    ({ name }) => `changes that subscription "${name}" has not read`,
  );
  const losses = [...lostRows(state, node), ...unread];
  return losses.length > 0 ? listOf(losses) : undefined;
}

export interface Backlog {
  readonly segments: number;
  readonly bytes: number;
}

/** What each node lacks of what it should have, by shard and then by node. */
export function backlogs(state: ClusterState): Map<number, Map<string, Backlog>> {
  const wanted = wantedReplicas(state);
  const empty = (shard: number): Map<string, Backlog> =>
    new Map(wanted(shard).map((name) => [name, { segments: 0, bytes: 0 }]));
  const found = new Map([MIRROR_SHARD, ...state.shards.keys()].map((shard) => [shard, empty(shard)]));
  for (const { segments } of state.data.values()) {
    for (const segment of segments) {
      const nodes = present(found.get(segment.shard));
      for (const [name, lacks] of nodes) {
        if (segment.replicas.includes(name) || liveReplicas(state, segment).length === 0) continue;
        nodes.set(name, { segments: lacks.segments + 1, bytes: lacks.bytes + segment.bytes });
      }
    }
  }
  return found;
}
