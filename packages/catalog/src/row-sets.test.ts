import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  bitmapOf,
  intersection,
  intersects,
  type RowSet,
  rowCount,
  rowSetOf,
  runCount,
  runsOf,
  shifted,
  unionOf,
  without,
} from './row-sets.ts';

const idsIn = (set: RowSet) =>
  [...runsOf(set)].flatMap(([start, end]) => Array.from({ length: end - start }, (_, n) => start + n));
const sorted = (ids: Iterable<number>) => [...ids].sort((a, b) => a - b);

test('row sets agree with sets of numbers', () => {
  const ids = fc.uniqueArray(
    fc.oneof(
      fc.nat(40),
      fc.nat(10).map((n) => 2 ** 52 + n),
    ),
    { maxLength: 40 },
  );
  const property = fc.property(ids, ids, (a, b) => {
    const [setA, setB] = [rowSetOf(a), rowSetOf(b)];
    expect(idsIn(setA)).toEqual(sorted(a));
    expect(rowCount(setA)).toBe(a.length);
    expect(idsIn(unionOf([setA, setB, setA]))).toEqual(sorted(new Set([...a, ...b])));
    expect(idsIn(without(setA, setB))).toEqual(sorted(a.filter((id) => !b.includes(id))));
    expect(intersects(setA, setB)).toBe(a.some((id) => b.includes(id)));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('so do those with packed blocks, and those that were stored as runs alone', () => {
  const stretch = fc.record({
    start: fc.oneof(fc.nat(200_000), fc.constantFrom(0, 65_535, 65_536, 2 ** 40 - 9000)),
    step: fc.constantFrom(1, 1, 2, 3, 40, 700),
    count: fc.oneof(fc.nat(100), fc.constantFrom(5000, 140_000)),
  });
  const ids = fc.array(stretch, { maxLength: 3 }).map((stretches) => {
    const each = stretches.flatMap(({ start, step, count }) =>
      Array.from({ length: step > 1 ? Math.min(count, 5000) : count }, (_, n) => start + n * step),
    );
    return new Set(each);
  });
  const same = (set: RowSet, expected: Iterable<number>) => {
    const wanted = Float64Array.from(expected).sort();
    expect(Buffer.from(Float64Array.from(idsIn(set)).buffer).equals(Buffer.from(wanted.buffer))).toBe(true);
    expect([rowCount(set), set.length === 0]).toEqual([wanted.length, wanted.length === 0]);
  };
  const property = fc.property(ids, ids, fc.boolean(), fc.nat(150_000), (a, b, plain, first) => {
    const [setA, packedB] = [rowSetOf([...a]), rowSetOf([...b])];
    const setB = plain ? shifted(packedB, 0) : packedB;
    same(unionOf([setA, setB]), new Set([...a, ...b]));
    same(
      without(setA, setB),
      [...a].filter((id) => !b.has(id)),
    );
    same(
      without(setB, setA),
      [...b].filter((id) => !a.has(id)),
    );
    same(
      intersection(setA, setB),
      [...a].filter((id) => b.has(id)),
    );
    const bits = bitmapOf(intersection(setA, [first, 70_001]), first, 70_001);
    const marked = Array.from({ length: 32 * bits.length }, (_, at) => at).filter((at) => (bits[at >> 5]! >>> at) & 1);
    same(
      rowSetOf(marked),
      [...a].map((id) => id - first).filter((at) => at >= 0 && at < 70_001),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});

test('every second one of a million ids takes little more than a bit for each', () => {
  const set = rowSetOf(Array.from({ length: 500_000 }, (_, n) => 2 * n));
  expect([rowCount(set), runCount(set)]).toEqual([500_000, 500_000]);
  expect(JSON.stringify(set).length).toBeLessThan(200_000);
});
