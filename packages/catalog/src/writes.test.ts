import { expect, test } from 'vitest';
import type { Segment, Write } from './segments.ts';
import { firstDatedRow, latestWrites, WRITES_KEPT } from './writes.ts';

const segmentOf = (writes: readonly Write[]) => ({ writes }) as Segment;
const writes = (count: number) => Array.from({ length: count }, (_, n): Write => [10 * n, 1000 + n]);

test('writes that are counted as one say so, through later rewrites too', () => {
  expect(latestWrites([segmentOf(writes(3))], 3)).toEqual(writes(3));
  const merged = latestWrites([segmentOf(writes(3))], 2);
  expect(merged).toEqual([
    [0, 1001, true],
    [20, 1002],
  ]);
  expect(latestWrites([segmentOf(merged)], 5)).toEqual(merged);
});

test("another segment's writes do not date the rows among which a segment has forgotten its own", () => {
  const crowded = segmentOf(latestWrites([segmentOf(writes(WRITES_KEPT + 6))], WRITES_KEPT));
  expect(firstDatedRow([segmentOf([[35, 2000]]), crowded])).toBe(70);
  expect(firstDatedRow([segmentOf(writes(WRITES_KEPT - 1))])).toBe(0);
});
