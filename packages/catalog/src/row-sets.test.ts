import fc from 'fast-check';
import { expect, test } from 'vitest';
import { intersects, type RowSet, rowCount, rowSetOf, runsOf, unionOf, without } from './row-sets.ts';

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
