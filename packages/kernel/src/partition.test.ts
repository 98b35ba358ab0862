import { SLOT_COUNT, slotsOf } from '@colonnade/catalog';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  decimal,
  inputOf,
  kinds,
  rowsOf,
  SAMPLES,
  sampleQuery,
  useKernel,
} from '../../../test/support/arrow-batches.ts';
import { documentedSlotOf } from '../../../test/support/slot-hash.ts';
import { selectColumns } from './index.ts';

const engine = useKernel();
const slots = [...Array(SLOT_COUNT).keys()];

/** Each gives a Value, and DuckDB's expression for it. */
const key = (type, arbitrary, sql, value = (drawn) => drawn) => ({
  type,
  arbitrary: fc.option(arbitrary).map((drawn) => (drawn === null ? [null, 'NULL'] : [value(drawn), sql(drawn)])),
});
const bits = (count) => fc.bigInt(1n - 2n ** BigInt(count - 1), 2n ** BigInt(count - 1) - 2n);
const digits = (count) =>
  fc
    .tuple(fc.bigInt(1n - 10n ** BigInt(count), 10n ** BigInt(count) - 1n), fc.nat(count), fc.nat(count))
    .map(([all, cut, zeros]) => (all / 10n ** BigInt(Math.max(cut, zeros))) * 10n ** BigInt(zeros));
const plain = (unscaled, exponent) => {
  if (unscaled < 0n) return `-${plain(-unscaled, exponent)}`;
  if (exponent >= 0) return String(unscaled * 10n ** BigInt(exponent));
  const text = String(unscaled).padStart(1 - exponent, '0');
  return `${text.slice(0, exponent)}.${text.slice(exponent)}`.replace(/\.?0*$/, '');
};
const numeric = (unscaled, exponent) => {
  if (unscaled <= 0n) return unscaled && -numeric(-unscaled, exponent);
  const shift = 34 - String(unscaled).length;
  return (BigInt(exponent - shift + 6176) << 113n) | (unscaled * 10n ** BigInt(shift));
};
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const float = (type) => (value) => `'${Object.is(value, -0) ? '-0' : value}'::${type}`;

const KEYS = [
  key({ kind: 'boolean' }, fc.boolean(), String),
  key({ kind: 'smallint' }, bits(16), (n) => `'${n}'::smallint`),
  key({ kind: 'integer' }, bits(32), (n) => `'${n}'::integer`),
  key({ kind: 'bigint' }, bits(64), (n) => `'${n}'::bigint`),
  key({ kind: 'real' }, fc.float(), float('real')),
  key({ kind: 'double' }, fc.oneof(fc.double(), fc.constantFrom(Number.NaN, -0)), float('double')),
  ...[
    [9, 2],
    [38, 0],
    [38, 10],
  ].map(([p, s]) => key(decimal(p, s), digits(p), (n) => `'${plain(n, -s)}'::decimal(${p},${s})`)),
  key(
    { kind: 'numeric' },
    fc.tuple(digits(34), fc.integer({ min: -40, max: 20 })),
    (n) => `'${numeric(...n)}'::hugeint`,
    (n) => plain(...n),
  ),
  key({ kind: 'text' }, fc.string({ unit: 'grapheme' }), (text) => `decode(unhex('${hex(text)}'))`),
  key({ kind: 'bytea' }, fc.uint8Array().map(hex), (bytes) => `unhex('${bytes}')`),
  key({ kind: 'uuid' }, fc.uuid(), (uuid) => `'${uuid}'::uuid`),
  key({ kind: 'date' }, bits(24), (days) => `date '1970-01-01' + (${days})`),
  key({ kind: 'time' }, fc.bigInt(0n, 86_399_999_999n), (n) => `time '00:00' + to_microseconds(${n})`),
  key({ kind: 'timestamp' }, bits(60), (n) => `make_timestamp('${n}'::bigint)`),
  key(
    { kind: 'interval' },
    fc.tuple(bits(31), bits(31), bits(50)),
    ([m, d, u]) => `to_months(${m}) + to_days(${d}) + to_microseconds(${u})`,
    (parts) => parts.join(' '),
  ),
];

test('a key has its documented slot, as a column and as a constant', async () => {
  const tables = fc
    .array(fc.constantFrom(...KEYS), { minLength: 1, maxLength: 3 })
    .chain((keys) =>
      fc.tuple(fc.constant(keys), fc.array(fc.tuple(...keys.map(({ arbitrary }) => arbitrary)), { minLength: 30 })),
    );
  const property = fc.asyncProperty(tables, async ([keys, rows]) => {
    const output = [...keys.map(({ type }) => type), ...kinds('integer')];
    const sql = `VALUES ${rows.map((row, index) => `(${row.map(([, text]) => text)}, ${index})`)}`;
    const found = [];
    for (const batch of await engine.batches(sql, output, { partition: { keys: [...keys.keys()], slots } })) {
      for (const [index] of rowsOf(kinds('integer'), [selectColumns(batch, output, [keys.length])]))
        found[index] = batch.part;
    }
    expect(found).toEqual(
      rows.map((row) => documentedSlotOf(row.map(([value], at) => ({ type: keys[at].type, value })))),
    );
    const constants = rows.map((row) => row.map(([value]) => value));
    expect(slotsOf(output.slice(0, -1), constants)).toEqual(found);
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

test('partitioning loses and changes no row', async () => {
  const types = SAMPLES.map(({ type }) => type);
  const partition = { keys: [3], slots: slots.map((slot) => 5 + (slot % 3)) };
  const batches = await engine.batches(sampleQuery(SAMPLES, 8000), types, { partition });
  expect(new Set(batches.map(({ part }) => part))).toEqual(new Set([5, 6, 7]));
  expect(await engine.differences(inputOf(types, batches), sampleQuery(SAMPLES, 8000))).toBe(0);
});
