import { compareValues } from '@colonnade/catalog';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimal, kinds, useKernel } from '../../../test/support/arrow-batches.ts';
import { mayMatch } from './pruning.ts';
import { decodeSegment, encodeSegment } from './segment.ts';

const engine = useKernel();

async function columnOf(sql, type) {
  const { pieces } = await encodeSegment([{ id: 1, type }], await engine.batches(sql, [type]));
  return decodeSegment('s', Buffer.concat(pieces)).columns.get(1);
}
const kept = ({ type, batches }, bound) => batches.filter((batch) => mayMatch(bound, type, batch)).length;

function meets(value, bound) {
  if (value === null || bound.kind === 'null') return value === null && bound.kind === 'null';
  if (bound.kind === 'in') return bound.values.some((other) => other !== null && compareValues(value, other) === 0);
  const { low = value, high = value } = bound;
  return compareValues(low, value) <= 0 && compareValues(value, high) <= 0;
}

const LONG = 'x'.repeat(31);
const FLOATS = [-Infinity, -1.5, -0, 0, Math.fround(0.1), Infinity, Number.NaN];
const cast = (type) => (value) => `'${Object.is(value, -0) ? '-0' : value}'::${type}`;

test.each([
  [{ kind: 'boolean' }, [false, true], String],
  [{ kind: 'bigint' }, [-(2n ** 63n), -1n, 0n, 2n ** 62n, 2n ** 62n + 1n], cast('bigint')],
  [decimal(38, 0), [1n - 10n ** 38n, 5n, 10n ** 37n, 10n ** 37n + 1n], cast('decimal(38,0)')],
  [{ kind: 'real' }, FLOATS, cast('real')],
  [{ kind: 'double' }, [...FLOATS, 0.1, 5e-324], cast('double')],
  [
    { kind: 'varchar' },
    ['', 'a', '\uffff', '😀', LONG, `${LONG}é`, `${LONG}è`, `${LONG}xa`, `${LONG}xb`],
    cast('text'),
  ],
  [{ kind: 'bytea' }, ['', '00', '0000', '7f', 'ff'], (hex) => `unhex('${hex}')`],
  [
    { kind: 'uuid' },
    ['0', '7', '8', 'f'].map((digit) => `${digit}0000000-0000-0000-0000-00000000000${digit}`),
    cast('uuid'),
  ],
])('keeps every batch of %j that has a match', async (type, pool, sql) => {
  const value = fc.constantFrom(...pool);
  const bound = fc.oneof(
    fc.record({ kind: fc.constant('range'), low: value, high: value }, { requiredKeys: ['kind'] }),
    fc.record({ kind: fc.constant('in'), values: fc.array(fc.option(value), { maxLength: 3 }) }),
    fc.record({ kind: fc.constantFrom('null', 'notNull') }),
  );
  const rows = fc.array(fc.option(value), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(rows, fc.array(bound, { minLength: 30 }), async (values, bounds) => {
    const list = values.map((item) => `(${item === null ? `CASE WHEN false THEN ${sql(pool[0])} END` : sql(item)})`);
    const column = await columnOf(`VALUES ${list}`, type);
    expect(bounds.filter((each) => values.some((item) => meets(item, each)) && kept(column, each) === 0)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('skips the batches that cannot match', async () => {
  const sql = 'SELECT CASE WHEN i < 3 * 65536 THEN i END FROM range(4 * 65536) AS t(i) ORDER BY i';
  const column = await columnOf(sql, ...kinds('bigint'));
  expect(kept(column, { kind: 'range', low: 65_536n, high: 131_071n })).toBe(1);
  expect(kept(column, { kind: 'range', low: 65_535n })).toBe(3);
  expect(kept(column, { kind: 'in', values: [0n, 150_000n, null] })).toBe(2);
  expect(kept(column, { kind: 'outside', low: -1n, high: 196_608n })).toBe(0);
  expect(kept(column, { kind: 'outside', low: 0n, high: 196_607n })).toBe(2);
  expect(kept(column, { kind: 'outside', low: 65_535n, high: 131_071n })).toBe(3);
  expect(kept(column, { kind: 'notNull' })).toBe(3);
  expect(kept(column, { kind: 'null' })).toBe(1);
});

test('skips by text, and never by a type without a recorded range', async () => {
  const bound = { kind: 'range', low: '5' };
  expect(kept(await columnOf("SELECT '4'", { kind: 'text' }), bound)).toBe(0);
  expect(kept(await columnOf('SELECT 0::hugeint', { kind: 'numeric' }), bound)).toBe(1);
});
