import { quoteValue } from '../support/sql.ts';

/** Values of every type, as PostgreSQL prints them. The first of each is one that any driver can hold. */
const SCALARS: Record<string, string[]> = {
  boolean: ['t', 'f'],
  smallint: ['-32768', '32767'],
  integer: ['2147483647', '-2147483648', '0'],
  bigint: ['-9223372036854775808', '9223372036854775807'],
  real: ['1.5', '3.4028235e+38', '-0', 'NaN', '-Infinity', '0.1'],
  'double precision': ['0.1', '1.7976931348623157e+308', '5e-324', 'Infinity'],
  'numeric(12,4)': ['-12345678.5000', '0.0000', '0.0001', '10000.0000'],
  'numeric(38,0)': ['99999999999999999999999999999999999999', '100000000'],
  numeric: ['1234567890.0123456789', '0', '-0.00000000012', '1000000000000000000000000000000000000000000'],
  text: ['tab\there, "quotes" \'too\' \\ ünï 😀\nline', '', 'NULL', '\\.', '\\N'],
  'varchar(10)': ['short'],
  'char(5)': ['ab   '],
  bytea: ['\\x00ff5c27', '\\x'],
  date: ['2024-02-29', '1969-12-31', '0044-03-15 BC', 'infinity', '-infinity'],
  time: ['23:59:58', '00:00:00.000001', '24:00:00'],
  timestamp: ['1999-12-31 23:59:59.123456', '0001-01-01 00:00:00', 'infinity', '-infinity'],
  timestamptz: ['2024-07-01 10:00:00.5+00', '1900-01-01 00:00:00+00', '-infinity'],
  interval: ['3 days 04:05:06.5', '1 year 2 mons -3 days +00:00:00.000001', '00:00:00'],
  uuid: ['a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
  json: ['{"a": [1, "two", null]}'],
  jsonb: ['{"a": [1, "two", null]}'],
};

const arrayOf = (values: string[]) => `{${values.map((value) => `"${value.replaceAll(/["\\]/g, '\\$&')}"`)},NULL}`;

const SAMPLES: { type: string; values: string[] }[] = Object.entries(SCALARS).flatMap(([type, values]) => [
  { type, values },
  { type: `${type}[]`, values: [arrayOf(values.slice(0, 1)), arrayOf(values), '{}'] },
]);

export const COLUMNS = SAMPLES.map(({ type }, at) => `c${at} ${type}`).join(', ');

/** Row 0 has the first value of each type, and the last row has none. */
export const ROWS = Array.from({ length: 7 }, (_, row) => [
  String(row),
  ...SAMPLES.map(({ values }) => values[row] ?? null),
]);

export const CREATE_SAMPLES = `CREATE TABLE samples (id integer, ${COLUMNS});
  INSERT INTO samples VALUES ${ROWS.map((row) => `(${row.map(quoteValue)})`)}`;
