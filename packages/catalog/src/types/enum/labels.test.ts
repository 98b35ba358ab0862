import { expect, test } from 'vitest';
import { firstKey, keyBetween, labelsOf, packLabels } from './labels.ts';

test.for([
  ['the start', () => 0],
  ['the end', (count) => count],
  ['after the first', () => 1],
  ['before the last', (count) => count - 1],
  ['scattered places', (count) => (count * 7919 + 13) % 101],
])('keys that are added at %s keep their order, and stay short', ([, place]) => {
  const keys = Array.from({ length: 300 }, (_, at) => firstKey(at));
  while (keys.length < 1000) {
    const at = place(keys.length);
    keys.splice(at, 0, keyBetween(keys[at - 1], keys[at]));
  }
  expect([...new Set(keys)].sort()).toEqual(keys);
  expect(Math.max(...keys.map((key) => key.length / 2))).toBeLessThan(110);
});

test('any label can be packed', () => {
  const labels = ['', 'a=b,c', 'é;'].map((label, at) => ({ label, key: firstKey(at) }));
  expect(labelsOf({ labels: packLabels(labels) })).toEqual(labels);
});
