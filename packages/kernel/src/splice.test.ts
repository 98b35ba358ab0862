import { expect, test } from 'vitest';
import { kinds, useKernel } from '../../../test/support/arrow-batches.ts';
import { chunkOf, spliceRows } from './index.ts';

const engine = useKernel();

const TEXT = `CASE WHEN n % 7 > 0 THEN repeat('é', n % 50) || n END`;
const ROWS = 'FROM range(60000) AS series(n)';
const types = kinds('text', 'bigint');
const inputOf = (batches) => ({
  types,
  chunks: batches.map((batch) => ({ chunk: chunkOf(batch, types), columns: [0, 1] })),
});

test('gives each row its own text, in the part of its key, whatever order the rows were computed in', async () => {
  const given = await engine.batches(`SELECT n, ${TEXT} ${ROWS} ORDER BY n`, kinds('bigint', 'text'));
  const [computed] = await engine.batches(`SELECT 3 * n, n ${ROWS} ORDER BY n DESC`, kinds('bigint', 'bigint'));
  const partition = { keys: [1], slots: Array.from({ length: 1024 }, (_, slot) => slot % 2) };
  const chunks = given.map((batch) => chunkOf(batch, kinds('bigint', 'text')));
  const spliced = await spliceRows({ types, sources: [1, undefined], partition }, chunks, computed);
  const whole = `SELECT ${TEXT}, 3 * n ${ROWS}`;
  expect(chunks.length).toBeGreaterThan(1);
  expect(await engine.differences(inputOf(spliced), whole)).toBe(0);
  expect(Math.max(...spliced.map(({ body }) => body.length))).toBeLessThan(1.1 * 2 ** 20);
  const keysOfFirstPart = async (batches) => {
    const inputs = [inputOf(batches.filter(({ part }) => part === 0))];
    return engine.rows('SELECT count(*)::text, sum(c1)::text FROM colonnade_input(0)', kinds('text', 'text'), {
      inputs,
    });
  };
  const dealt = await engine.batches(whole, types, { partition });
  expect(await keysOfFirstPart(spliced)).toEqual(await keysOfFirstPart(dealt));
});
