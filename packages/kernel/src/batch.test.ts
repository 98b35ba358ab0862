import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  collect,
  inputOf,
  kinds,
  rowsOf,
  SAMPLES,
  sampleQuery,
  useKernel,
} from '../../../test/support/arrow-batches.ts';
import { mergeSorted, selectColumns, sliceBatch } from './index.ts';

const engine = useKernel();
const types = SAMPLES.map(({ type }) => type);
const samples = sampleQuery(SAMPLES, 100);

async function* streamOf(batches) {
  yield* batches;
}

test('sliceBatch takes the rows that LIMIT and OFFSET do', async () => {
  const [batch] = await engine.batches(samples, types);
  const property = fc.asyncProperty(fc.nat(110), fc.nat(110), async (offset, length) => {
    const input = inputOf(types, [sliceBatch(batch, types, offset, length)]);
    expect(await engine.differences(input, `(${samples} ORDER BY i LIMIT ${length} OFFSET ${offset})`)).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 6, examples: [[100, 5]] });
});

test('selectColumns reorders, repeats and drops columns', async () => {
  const [batch] = await engine.batches(samples, types);
  const positions = [31, 0, 11, 11];
  const input = inputOf(
    positions.map((position) => types[position]),
    [selectColumns(batch, types, positions)],
  );
  expect(await engine.differences(input, `SELECT c31, c0, c11, c11 FROM (${samples})`)).toBe(0);
  expect(selectColumns(batch, types, []).rows).toBe(100);
});

test.each(SAMPLES.map((sample, index) => [index, sample]))(
  'mergeSorted orders as ORDER BY does, sample %i',
  async (index, { type, sql }) => {
    const output = [type, ...kinds('bigint')];
    const key = { position: 0, descending: index % 2 === 1, nullsFirst: index % 3 === 1 };
    const order = `1 ${key.descending ? 'DESC' : 'ASC'} NULLS ${key.nullsFirst ? 'FIRST' : 'LAST'}, 2`;
    const sorted = (filter) =>
      engine.batches(`SELECT ${sql}, i FROM range(300) AS t(i) WHERE ${filter} ORDER BY ${order}`, output);
    const pieces = (batch) => [0, 0, 30].map((offset, piece) => sliceBatch(batch, output, offset, [0, 30, 300][piece]));
    const parts = await Promise.all(['i % 7 < 3', 'false', 'i % 7 = 3', 'i % 7 > 3'].map(sorted));
    const keys = [key, { position: 1, descending: false, nullsFirst: false }];
    const merged = await collect(
      mergeSorted(
        parts.map((batches) => streamOf(batches.flatMap(pieces))),
        output,
        keys,
      ),
    );
    const rowNumbers = (batches) =>
      rowsOf(
        kinds('bigint'),
        batches.map((batch) => selectColumns(batch, output, [1])),
      );
    expect(rowNumbers(merged)).toEqual(rowNumbers(await sorted('true')));
    expect(await engine.differences(inputOf(output, merged), `SELECT ${sql}, i FROM range(300) AS t(i)`)).toBe(0);
  },
);

test('mergeSorted ends its streams when one fails', async () => {
  const output = kinds('bigint');
  const endless = engine.stream('FROM range(1e15::bigint)', output);
  const failing = engine.stream('SELECT 1::bigint / 0', output);
  await expect(collect(mergeSorted([endless, failing], output, []))).rejects.toMatchObject({ code: '22012' });
  expect(await endless.next()).toMatchObject({ done: true });
});
