import type { Segment } from '@colonnade/catalog';
import { expect, test } from 'vitest';
import { chooseSegments } from './choose-segments.ts';

const segment = (rows: number, deleted: number[] = []) => ({ rows, bytes: rows * 8, deleted }) as unknown as Segment;
const sizes = (segments: readonly Segment[]) => segments.map(({ rows }) => rows);

test('small segments merge, and neither a lone one nor full ones do', () => {
  expect(sizes(chooseSegments([1, 900_000, 3, 50_000].map((rows) => segment(rows))))).toEqual([1, 3]);
  expect(chooseSegments([1, 900_000, 900_000, 50_000].map((rows) => segment(rows)))).toEqual([]);
});

test('a segment is rewritten alone once a fifth of it is deleted', () => {
  expect(chooseSegments([segment(1_000_000, [0, 100_000])])).toEqual([]);
  expect(sizes(chooseSegments([segment(1_000_000, [0, 300_000])]))).toEqual([1_000_000]);
});

test('a steady stream of inserts leaves few segments, and rewrites each row few times', () => {
  let segments: Segment[] = [];
  let rewritten = 0;
  let most = 0;
  for (let insert = 0; insert < 2000; insert++) {
    segments.push(segment(1000));
    for (let chosen = chooseSegments(segments); chosen.length > 0; chosen = chooseSegments(segments)) {
      const rows = sizes(chosen).reduce((a, b) => a + b);
      segments = [...segments.filter((kept) => !chosen.includes(kept)), segment(rows)];
      rewritten += rows;
    }
    most = Math.max(most, segments.length);
  }
  expect(most).toBeLessThan(12);
  expect(rewritten / 2_000_000).toBeLessThan(12);
});
