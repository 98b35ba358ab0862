// A table's inline segments are its tail. Every node has all tails in memory, so they are kept short.
import { type Catalog, type ClusterState, dataNodes, dataOf } from './cluster.ts';
import type { Action } from './entries.ts';
import { disksNeeded, wantedReplicas } from './segment-replicas.ts';
import { MIRROR_SHARD, type Segment } from './segments.ts';

export interface TailSize {
  readonly segments: number;
  readonly bytes: number;
}

const TAIL_SEGMENTS = 512;
const TAIL_BYTES = 2 ** 20;
const ALL_TAILS_SEGMENTS = 8192;
const ALL_TAILS_BYTES = 8 * 2 ** 20;
/** Flushed ones stay in memory and in the log for as long as a snapshot or a slot's backlog needs them. */
const RETIRED_BYTES = 32 * 2 ** 20;

const sizes = new WeakMap<readonly Segment[], TailSize>();
const retiredSizes = new WeakMap<ClusterState['retired'], number>();

/** Not for a list that replay is still adding to. */
export function tailSize(all: readonly Segment[]): TailSize {
  const known = sizes.get(all);
  if (known) return known;
  const tail = all.filter(({ inline }) => inline);
  const size = { segments: tail.length, bytes: tail.reduce((sum, { bytes }) => sum + bytes, 0) };
  sizes.set(all, size);
  return size;
}

function retiredBytes({ retired }: ClusterState): number {
  const bytes = retiredSizes.get(retired) ?? retired.reduce((sum, { segments }) => sum + tailSize(segments).bytes, 0);
  retiredSizes.set(retired, bytes);
  return bytes;
}

export function tailHasRoom(state: ClusterState, table: number): boolean {
  if (retiredBytes(state) >= RETIRED_BYTES) return false;
  const all = { segments: 0, bytes: 0 };
  for (const data of state.data.values()) {
    const { segments, bytes } = tailSize(data.segments);
    all.segments += segments;
    all.bytes += bytes;
  }
  if (all.segments >= ALL_TAILS_SEGMENTS || all.bytes >= ALL_TAILS_BYTES) return false;
  const own = tailSize(dataOf(state, table).segments);
  return own.segments < TAIL_SEGMENTS && own.bytes < TAIL_BYTES;
}

/** The disks that a commit should reach: as many as its files are on, or as its inline rows would be on if they were files. */
export function disksForRows(catalog: Catalog, actions: readonly Action[]): number {
  const added = actions.flatMap((action) => (action.kind === 'addSegments' ? action.segments : []));
  const shards = added.flatMap(({ inline, shard }) => (inline ? shard : []));
  const wanted = wantedReplicas(catalog);
  // A commit that is asked for again may name a shard that has gone since.
  const isThere = (shard: number): boolean => shard === MIRROR_SHARD || catalog.shards.has(shard);
  const ofFiles = added.reduce((most, { replicas }) => Math.max(most, replicas.length), 0);
  return shards.filter(isThere).reduce((most, shard) => Math.max(most, wanted(shard).length), ofFiles);
}

/** Whether a commit reaches as many disks as the shard's rows must. With two data nodes or more, it reaches two. */
export function logHasDisksFor(catalog: Catalog, shard: number): boolean {
  return dataNodes(catalog).length >= disksNeeded(catalog, shard);
}
