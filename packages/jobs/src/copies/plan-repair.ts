import {
  activeNodes,
  type Catalog,
  defaultCopies,
  disksNeeded,
  type HeldSegment,
  liveReplicas,
  type Segment,
  wantedReplicas,
} from '@colonnade/catalog';

/** A segment whose replicas are not those that it should have. */
export interface Misplaced extends HeldSegment {
  readonly wanted: readonly string[];
}

export interface Errand extends Misplaced {
  /** The nodes that must verify their copy, or fetch one. */
  readonly ask: readonly string[];
  /** Whether the other replicas are dropped, if all of those succeed. */
  readonly drops: boolean;
}

/** A segment with no replica left is past repair. */
export function findMisplaced(catalog: Catalog, held: Iterable<HeldSegment>): Misplaced[] {
  const wantedFor = wantedReplicas(catalog);
  const active = activeNodes(catalog).map(({ name }) => name);
  // A retired segment is on its way out, so it is moved only off nodes that are too.
  const refuges = ({ replicas, shard }: Segment): readonly string[] => {
    const staying = replicas.filter((name) => active.includes(name));
    if (staying.length === replicas.length) return replicas;
    const choices = [...staying, ...wantedFor(shard), ...active].filter((name) => active.includes(name));
    const count = Math.max(staying.length, Math.min(replicas.length, defaultCopies(catalog)));
    return [...new Set(choices)].slice(0, count);
  };
  return [...held].flatMap((item) => {
    const { segment, retired } = item;
    const wanted = retired ? refuges(segment) : wantedFor(segment.shard);
    const placed = wanted.length === segment.replicas.length && wanted.every((name) => segment.replicas.includes(name));
    return placed || wanted.length === 0 || liveReplicas(catalog, segment).length === 0 ? [] : [{ ...item, wanted }];
  });
}

/** What can be done about it now, if anything. A replica is dropped only when enough others are seen to be sound. */
export function errandFor(catalog: Catalog, item: Misplaced, isUp: (name: string) => boolean): Errand | undefined {
  const { segment, wanted, retired } = item;
  const live = liveReplicas(catalog, segment);
  const enough = retired || wanted.length >= Math.min(disksNeeded(catalog, segment.shard), live.length);
  // A lost replica goes even so: it counts among the disks that are needed until no segment names it.
  const kept = enough ? wanted : [...new Set([...wanted, ...live])];
  const drops = kept.every(isUp) && segment.replicas.some((name) => !kept.includes(name));
  const ask = drops ? kept : wanted.filter((name) => !segment.replicas.includes(name) && isUp(name));
  return ask.length > 0 && live.some(isUp) ? { ...item, ask, drops } : undefined;
}

/** `sound` are those of the asked nodes that now have it. */
export function replicasAfter({ segment, ask, drops }: Errand, sound: readonly string[]): readonly string[] {
  return drops && sound.length === ask.length ? ask : [...new Set([...segment.replicas, ...sound])];
}
