import { typeName } from '@colonnade/catalog';
import * as arrow from 'apache-arrow';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { kinds, messagesOf, SAMPLES, sampleQuery, useKernel } from '../../../../test/support/arrow-batches.ts';
import { ArrowImporter, schemaHeader } from '../index.ts';

const engine = useKernel();

function importMessages([schema, ...messages], read = 'readInPlace') {
  const importer = new ArrowImporter(schema.header);
  const types = importer.fields.map(({ type }) => type);
  const chunks = messages.flatMap(({ header, body }) => importer[read](header, body) ?? []);
  return { types, chunks: chunks.map((chunk) => ({ chunk, columns: [...types.keys()] })) };
}

const importVector = (vector) => importMessages(messagesOf(new arrow.Table({ c: vector })));
const texts = async (input) =>
  (await engine.rows('SELECT c0::text FROM colonnade_input(0)', kinds('text'), { inputs: [input] })).flat();
const built = (type, values) => arrow.vectorFromArray(values, type);
const raw = (type, length, data, more = {}) => arrow.makeVector(arrow.makeData({ type, length, data, ...more }));
const longs = (type, ...values) => raw(type, values.length, BigInt64Array.from(values));
const utf8 = (bytes, offsets) =>
  raw(new arrow.Utf8(), offsets.length - 1, Uint8Array.from(bytes), { valueOffsets: Int32Array.from(offsets) });
const item = (type) => new arrow.Field('item', type, true);
const words = (codes) =>
  raw(new arrow.Dictionary(new arrow.Utf8(), new arrow.Uint8()), codes.length, Uint8Array.from(codes), {
    dictionary: built(new arrow.Utf8(), ['a', null, 'c']),
  });
const LONG = 'longer than twelve bytes';

test.each([
  ['Null', built(new arrow.Null(), [null, null]), 'text', [null, null]],
  ['Int8', built(new arrow.Int8(), [-128, null]), 'smallint', ['-128', null]],
  ['Uint8', built(new arrow.Uint8(), [255]), 'smallint', ['255']],
  ['Uint16', built(new arrow.Uint16(), [65535]), 'integer', ['65535']],
  ['Uint32', built(new arrow.Uint32(), [2 ** 32 - 1]), 'bigint', ['4294967295']],
  ['Uint64', built(new arrow.Uint64(), [2n ** 64n - 1n]), 'numeric(20,0)', ['18446744073709551615']],
  ['Float16', built(new arrow.Float16(), [-1.5, 65504, Infinity]), 'real', ['-1.5', '65504.0', 'inf']],
  ['Decimal32', raw(new arrow.Decimal(2, 5, 32), 1, Uint32Array.of(-12345)), 'numeric(5,2)', ['-123.45']],
  ['Decimal256', raw(new arrow.Decimal(1, 30, 256), 1, new Uint32Array(8).fill(-1)), 'numeric(30,1)', ['-0.1']],
  ['LargeUtf8', built(new arrow.LargeUtf8(), ['é', null, '']), 'text', ['é', null, '']],
  ['Utf8', built(new arrow.Utf8(), ['', 'é', 'a€', '']), 'text', ['', 'é', 'a€', '']],
  ['Utf8View', built(new arrow.Utf8View(), ['short', null, LONG]), 'text', ['short', null, LONG]],
  ['FixedSizeBinary', built(new arrow.FixedSizeBinary(2), [Uint8Array.of(97, 0)]), 'bytea', ['a\\x00']],
  ['DateMillisecond', longs(new arrow.DateMillisecond(), -1n), 'date', ['1969-12-31']],
  ['TimeSecond', built(new arrow.TimeSecond(), [86_400]), 'time without time zone', ['24:00:00']],
  [
    'TimestampSecond',
    longs(new arrow.TimestampSecond('Asia/Tokyo'), 60n),
    'timestamp with time zone',
    ['1970-01-01 00:01:00+00'],
  ],
  [
    'TimestampNanosecond',
    longs(new arrow.TimestampNanosecond(), -1400n),
    'timestamp without time zone',
    ['1969-12-31 23:59:59.999999'],
  ],
  ['DurationMillisecond', longs(new arrow.DurationMillisecond(), -1500n), 'interval', ['-00:00:01.5']],
  ['IntervalDayTime', raw(new arrow.IntervalDayTime(), 1, Int32Array.of(2, 500)), 'interval', ['2 days 00:00:00.5']],
  ['Dictionary', words([2, 1, 0]), 'text', ['c', null, 'a']],
  [
    'List',
    built(new arrow.List(item(new arrow.Int8())), [[1, null], null, []]),
    'smallint[]',
    ['[1, NULL]', null, '[]'],
  ],
  [
    'FixedSizeList',
    built(new arrow.FixedSizeList(2, item(new arrow.Bool())), [[true, false]]),
    'boolean[]',
    ['[true, false]'],
  ],
])('imports %s', async (_, vector, type, expected) => {
  const input = importVector(vector);
  expect([typeName(input.types[0]), await texts(input)]).toEqual([type, expected]);
});

test('follows a dictionary as it grows', async () => {
  const builder = arrow.makeBuilder({ type: new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()) });
  const parts = [builder.append('a').append('b').flush(), builder.append('c').append('a').flush()];
  expect(await texts(importVector(new arrow.Vector(parts)))).toEqual(['a', 'b', 'c', 'a']);
});

test.each([
  ['a NUL in text', utf8([97, 0], [0, 2]), '22021'],
  ['a character split between two strings', utf8([0xc3, 0xa9], [0, 1, 2]), '22021'],
  ['a surrogate', utf8([0xed, 0xa0, 0x80], [0, 3]), '22021'],
  ['an overlong character', utf8([0xc0, 0x80], [0, 2]), '22021'],
  ['offsets out of order', utf8([97, 98], [0, 2, 1, 2]), '22P03'],
  ['a code outside its dictionary', words([3]), '22P03'],
  ['a decimal with too many digits', raw(new arrow.Decimal(0, 2, 128), 1, Uint32Array.of(100, 0, 0, 0)), '22003'],
  ['a date before PostgreSQL’s first', raw(new arrow.DateDay(), 1, Int32Array.of(-2_440_589)), '22008'],
  ['a time past midnight', built(new arrow.TimeSecond(), [86_401]), '22008'],
  ['a timestamp that overflows', longs(new arrow.TimestampSecond(), 2n ** 62n), '22008'],
  ['a timestamp before PostgreSQL’s first', longs(new arrow.TimestampMicrosecond(), -(2n ** 62n)), '22008'],
  ['a struct', arrow.vectorFromArray([{ a: 1 }]), '0A000'],
  ['a list of lists', arrow.vectorFromArray([[[1]]]), '0A000'],
])('refuses %s', (_, vector, code) => {
  expect(() => importVector(vector)).toThrow(expect.objectContaining({ code }));
});

const types = SAMPLES.map(({ type }) => type);
const sampleMessages = async (rows) => [
  { header: schemaHeader(types.map((type) => ({ name: 'c', type }))), body: new Uint8Array(1) },
  ...(await engine.batches(sampleQuery(SAMPLES, rows), types)),
];

test.each(['read', 'readInPlace'])('%s imports the plain encoding of every type unchanged', async (read) => {
  expect(await engine.differences(importMessages(await sampleMessages(3000), read), sampleQuery(SAMPLES, 3000))).toBe(
    0,
  );
});

test('gives a clear error or rows that can be scanned, whatever bytes are changed', async () => {
  const foreign = new arrow.Table({ a: words([0, 2]), b: built(new arrow.Utf8View(), [LONG, null]) });
  const streams = [await sampleMessages(12), messagesOf(foreign)];
  const change = fc.tuple(
    fc.nat(),
    fc.constantFrom('header', 'body'),
    fc.noBias(fc.nat()),
    fc.constantFrom(0, 1, 9, 127, 128, 255),
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...streams),
    fc.array(change, { minLength: 1, maxLength: 3 }),
    async (stream, changes) => {
      const messages = stream.map(({ header, body }) => ({
        header: Uint8Array.from(header),
        body: Uint8Array.from(body),
      }));
      for (const [message, part, at, byte] of changes) {
        const bytes = messages[message % messages.length][part];
        bytes[at % bytes.length] = byte;
      }
      let input;
      try {
        input = importMessages(messages);
      } catch (error) {
        return void expect(error.code).toMatch(/^(22|0A|54)/);
      }
      await engine.batches('FROM colonnade_input(0)', input.types, { inputs: [input] });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
