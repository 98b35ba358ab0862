import { expect, test } from 'vitest';
import { unchanged } from './unchanged.ts';

const damage = new Error('changed');

/** The batches that get out, of ten, if the file changes just before one of them is made. */
async function received(files: number, changedAt: number) {
  let changed = false;
  const checkUnchanged = async () => {
    if (changed) throw damage;
  };
  function* compute() {
    for (let batch = 0; batch < 10; batch++) {
      changed ||= batch === changedAt;
      yield batch;
    }
  }
  const batches: unknown[] = [];
  try {
    for await (const batch of unchanged([{ types: [], chunks: [], checkUnchanged, files }], compute))
      batches.push(batch);
  } catch (error) {
    batches.push(error);
  }
  return batches;
}

test('no batch that was made after a file changed gets out', async () => {
  expect(await received(1, 3)).toEqual([0, 1, 2, damage]);
  expect(await received(128, 7)).toEqual([0, 1, 2, 3, 4, damage]);
  expect(await received(128, 9)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, damage]);
  expect(await received(128, 10)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});
