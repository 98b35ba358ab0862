import type { Segment, Write } from './segments.ts';

/** How many writes a rewritten segment tells apart. */
export const WRITES_KEPT = 64;

/** The segments' writes in the order of their rows. Beyond `most`, the first count as one, at the latest of their times. */
export function latestWrites(segments: readonly Segment[], most: number): Write[] {
  const sorted = segments.flatMap((segment) => segment.writes ?? []).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const writes = [...new Map(sorted.map((write) => [write[0], write])).values()];
  const merged = writes.splice(0, Math.max(0, writes.length - most) + 1);
  const [first, another] = merged;
  if (!first || !another) return [...merged, ...writes];
  return [[first[0], merged.reduce((latest, [, at]) => Math.max(latest, at), 0), true], ...writes];
}

/** Rows with a lower id may be of writes that some segment no longer tells apart. */
export function firstDatedRow(segments: readonly Segment[]): number {
  return segments.reduce(
    (first, { writes = [] }) => Math.max(first, (writes.length >= WRITES_KEPT && writes[1]?.[0]) || 0),
    0,
  );
}
