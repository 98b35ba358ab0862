import { expandedBytes, liveRows, NO_ROWS, runCount, type Segment } from '@colonnade/catalog';
import { SEGMENT_ROWS } from '@colonnade/executor';

/** Segments this small merge with anything, as writing one again costs next to nothing. */
const TINY_ROWS = 4096;
const MAX_BYTES = 32 * 2 ** 20;
const MAX_SEGMENTS = 2000;
/** A segment's deletes go to its node with every scan, so they are folded in before they grow large. */
const MAX_DELETED_RUNS = 2000;
const MAX_DELETED_SHARE = 0.2;

/**
 * The segments of one shard to rewrite together next, if any. A segment joins only smaller ones that add up to half its
 * size, so a row is rewritten a logarithmic number of times, and a logarithmic number of small segments is left.
 */
export function chooseSegments(segments: readonly Segment[]): Segment[] {
  const worn = segments.find(isWorn);
  // A merge that overflows leaves a full segment and a rest. To merge those again would never end.
  const bySize = segments.filter(({ full }) => !full).sort((a, b) => liveRows(a) - liveRows(b));
  let group = { segments: [] as Segment[], rows: 0, bytes: 0 };
  for (const segment of bySize) {
    const rows = liveRows(segment);
    const fits =
      group.rows + rows <= SEGMENT_ROWS &&
      group.bytes + expandedBytes(segment) <= MAX_BYTES &&
      group.segments.length < MAX_SEGMENTS;
    if (!fits || rows > Math.max(TINY_ROWS, 2 * group.rows)) {
      if (group.segments.length > 1) break;
      group = { segments: [], rows: 0, bytes: 0 };
    }
    group.segments.push(segment);
    group.rows += rows;
    group.bytes += expandedBytes(segment);
  }
  const merging = new Set(group.segments.length > 1 ? group.segments : []);
  // In the table's order, so that rows which came together stay together.
  return worn && !merging.has(worn) ? [worn] : segments.filter((segment) => merging.has(segment));
}

function isWorn(segment: Segment): boolean {
  return (
    runCount(segment.deleted ?? NO_ROWS) > MAX_DELETED_RUNS ||
    liveRows(segment) < segment.rows * (1 - MAX_DELETED_SHARE)
  );
}
