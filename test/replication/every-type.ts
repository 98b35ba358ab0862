// One table with every type beyond the basic ones, and queries whose answers depend on what each type means.

export const EVERY_DEFINITION = `CREATE TYPE size AS ENUM ('small', 'large', 'huge'); CREATE DOMAIN code AS text CHECK (VALUE <> '');
  CREATE DOMAIN swedish AS text COLLATE "sv-x-icu"; CREATE COLLATION german (provider = icu, locale = 'de');
  CREATE DOMAIN word AS text COLLATE german;
  CREATE TYPE spot AS (x numeric(4,1), sizes size[]); CREATE TYPE parcel AS (n int, at timestamptz, spot spot)`;

/** The first two values of each are in another order as text, or are equal but for their text. */
const ORDERED: Record<string, (string | null)[]> = {
  jsonb: ['{"n": 10, "user": {"name": "é\\""}}', '{"n": 9.0, "user": {"name": "bob"}}', '[1, null]', 'null'],
  size: ['large', 'small', 'huge'],
  code: ['b', 'a'],
  swedish: ['B', 'a', 'ä', 'z'],
  word: ['Z', 'ä', 'b'],
  citext: ['Bob', 'ann', 'ÉVA'],
  inet: ['10.0.0.1', '9.0.0.1/8', '::1'],
  cidr: ['10.0.0.0/8', '9.1.0.0/16', '2001:db8::/32'],
  macaddr: ['08:00:2b:01:02:03', '08-00-2B-01-02-02'],
  money: ['1000', '-9.5', '20'],
  timetz: ['01:00+00', '02:00+05:30', '24:00-15:59'],
  numeric: ['NaN', 'Infinity', '-Infinity', '1.5'],
  int4range: ['[10,20]', '(8,11)', 'empty', '(,)'],
  int8range: ['[10,)', '[9,9000000000)'],
  numrange: ['[10.5,NaN]', '(9,10.5]'],
  daterange: ['[2024-02-29,infinity]', '(,2024-01-01]'],
  tsrange: ['[2024-01-01 10:00,)', 'empty'],
  tstzrange: ['[2024-01-01 10:00+00,)', '[2024-01-01 11:00+09,2024-01-02)'],
  parcel: ['(10,2024-01-01 11:00+09,"(1.5,{huge})")', '(9,,"(,)")', '(,,)'],
  'int[]': ['{{10,2},{3,NULL}}', '[0:1]={9,2}', '{}'],
};
const UNORDERED: Record<string, (string | null)[]> = {
  jsonpath: ['$.user.name', 'strict $.n ? (@ > 9)'],
  tsvector: ["'a':1 'b':2"],
  xml: ['<a b="c">d, e</a>'],
  point: ['(1,2)'],
  hstore: ['"a"=>"1", "b"=>NULL'],
};

const ROWS = 4;
const nameOf = (type: string): string => `${type.replace('[]', 's')}_value`;
const quoted = (value?: string | null): string => (value == null ? 'NULL' : `'${value.replaceAll("'", "''")}'`);
const TYPES = Object.entries({ ...ORDERED, ...UNORDERED });
/** There are no arrays of arrays. */
const LISTED = TYPES.filter(([type]) => !type.endsWith('[]'));

export const EVERY_COLUMN = [
  'id int',
  ...TYPES.map(([type]) => `${nameOf(type)} ${type}`),
  ...LISTED.map(([type]) => `${type}_list ${type}[]`),
].join(', ');

export function everyRow(firstId: number): string {
  const row = (at: number): string[] => [
    ...TYPES.map(([, values]) => quoted(values[at])),
    ...LISTED.map(([type, values]) => `ARRAY[${values.slice(at).map(quoted)}]::${type}[]`),
  ];
  return `VALUES ${Array.from({ length: ROWS }, (_, at) => `(${firstId + at}, ${row(at)})`)}`;
}

/** PostgreSQL takes a bare string beside a row for a `record`, which it cannot read. */
const constant = (value: string | null, type: string): string => quoted(value) + (type === 'parcel' ? '::parcel' : '');

export const EVERY_QUERY = [
  'SELECT * FROM # ORDER BY id',
  ...Object.entries(ORDERED).flatMap(([type, [first]]) => [
    `SELECT id FROM # ORDER BY ${nameOf(type)} DESC, id`,
    `SELECT count(DISTINCT ${nameOf(type)}), count(*) FILTER (WHERE ${nameOf(type)} = ${constant(first, type)}) FROM #`,
    `SELECT id FROM # WHERE ${nameOf(type)} < ${constant(first, type)} ORDER BY id`,
  ]),
  "SELECT jsonb_value -> 'user' ->> 'name', sum((jsonb_value ->> 'n')::float8) FROM # GROUP BY 1 ORDER BY 1",
  `SELECT id FROM # WHERE jsonb_value @> '{"n": 9}' OR '[1.0, null]' = ANY (jsonb_list) ORDER BY id`,
  'SELECT jsonb_path_query_array(jsonb_value, jsonpath_value) FROM # ORDER BY id',
  "SELECT id FROM # WHERE citext_value = 'éva' OR 'BOB' = ANY (citext_list) ORDER BY id",
  "SELECT id FROM # WHERE inet_value << '10.0.0.0/8' OR cidr_value >>= '2001:db8::1' ORDER BY id",
  'SELECT id FROM # WHERE int4range_value @> 10 AND NOT numrange_value && numrange(0, 10) ORDER BY id',
  'SELECT ints_value[2][1], ints_value[0], array_dims(ints_value) FROM # ORDER BY id',
  'SELECT max(size_value), min(inet_value), sum(money_value), max(timetz_value), sum(numeric_value), min(numeric_value) FROM #',
];
