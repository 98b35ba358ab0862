import { BIGINT, BOOLEAN, type SqlType, TEXT } from '@colonnade/catalog';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foreignRowReader } from './foreign-rows.ts';
import { batchOfValues } from './values.ts';

const hex = (text: string) => Buffer.from(text.replaceAll(/\s/g, ''), 'hex');
const message = (kind: string, body: string) => {
  const header = Buffer.from(`${kind}0000`);
  header.writeInt32BE(hex(body).length + 4, 1);
  return Buffer.concat([header, hex(body)]);
};

const TYPES: SqlType[] = [BIGINT, TEXT, { kind: 'array', element: BOOLEAN }];
const ROWS = [
  [-2n, 'é', [true, null]],
  [null, null, []],
];
const END = message('c', '');

/** The rows, written by hand from each system's description of its format. */
const STREAMS = {
  postgres: Buffer.concat([
    message('H', '01 0003 0001 0001 0001'),
    message(
      'd',
      `5047434f50590aff0d0a00 00000000 00000000 0003 00000008 fffffffffffffffe 00000002 c3a9
      0000001d 00000001 00000001 00000010 00000002 00000001 00000001 01 ffffffff`,
    ),
    message('N', '00'),
    message('d', '0003 ffffffff ffffffff 0000000c 00000000 00000000 00000010'),
    message('d', 'ffff'),
  ]),
  clickhouse: hex('00 feffffffffffffff 00 02 c3a9 02 0001 01   01 01 00'),
};
const FORMATS = ['postgres', 'clickhouse'] as const;

test.for(FORMATS)('rows of %s may be cut anywhere', (format) => {
  const bytes = STREAMS[format];
  for (let at = 0; at <= bytes.length; at++) {
    const read = foreignRowReader(format, TYPES);
    expect(read(bytes.subarray(0, at))).toEqual({ full: [], rest: undefined });
    const { full, rest } = read(Buffer.concat([bytes.subarray(at), END]));
    expect(full).toEqual([batchOfValues(TYPES, ROWS)]);
    expect(rest).toEqual(END);
  }
});

test.for(FORMATS)('damaged rows of %s give rows or an error with a SQLSTATE', (format) => {
  const damage = fc.array(fc.tuple(fc.nat(STREAMS[format].length - 1), fc.nat(255)), { maxLength: 4 });
  const property = fc.property(damage, (changes) => {
    const bytes = Buffer.from(STREAMS[format]);
    for (const [at, byte] of changes) bytes[at] = byte;
    try {
      foreignRowReader(format, TYPES)(bytes, true);
    } catch (error) {
      // An array with too many dimensions is 54000 in PostgreSQL too.
      expect(error.code).toMatch(/^(22|0A|54000)/);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a batch has at most 65,536 rows, so that the kernel reads it in order', () => {
  const { full } = foreignRowReader('clickhouse', [BOOLEAN])(Buffer.alloc(70_000, 1), true);
  expect(full.map(({ rows }) => rows)).toEqual([65_536, 4464]);
});
