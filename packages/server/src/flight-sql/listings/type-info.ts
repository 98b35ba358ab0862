import { DESCRIPTIONS, MAX_DECIMAL_PRECISION } from '@colonnade/catalog';
import type { flightSql } from '@colonnade/protocol';
import { Bool, Int32, List, Utf8 } from 'apache-arrow';
import { type Listing, listing, optional, required } from './listing.ts';

const [TEXT, INTEGER, BOOLEAN] = [new Utf8(), new Int32(), new Bool()];
const FIELDS = [
  required('type_name', TEXT),
  required('data_type', INTEGER),
  optional('column_size', INTEGER),
  optional('literal_prefix', TEXT),
  optional('literal_suffix', TEXT),
  optional('create_params', new List(required('item', TEXT))),
  required('nullable', INTEGER),
  required('case_sensitive', BOOLEAN),
  required('searchable', INTEGER),
  optional('unsigned_attribute', BOOLEAN),
  required('fixed_prec_scale', BOOLEAN),
  optional('auto_increment', BOOLEAN),
  optional('local_type_name', TEXT),
  optional('minimum_scale', INTEGER),
  optional('maximum_scale', INTEGER),
  required('sql_data_type', INTEGER),
  optional('datetime_subcode', INTEGER),
  optional('num_prec_radix', INTEGER),
  optional('interval_precision', INTEGER),
];

const SEARCHABLE = { none: 0, withoutLike: 2, fully: 3 };
const DATETIME = 9;

const COMMON = { nullable: 1, case_sensitive: false, searchable: SEARCHABLE.withoutLike, fixed_prec_scale: false };
const QUOTED = { literal_prefix: "'", literal_suffix: "'" };
const STRING = { ...QUOTED, case_sensitive: true, searchable: SEARCHABLE.fully };
const SIZED_STRING = { ...STRING, create_params: ['length'] };
const scales = (most: number): object => ({ minimum_scale: 0, maximum_scale: most });
const number = (size: number, radix: number): object => ({
  column_size: size,
  num_prec_radix: radix,
  unsigned_attribute: false,
  auto_increment: false,
});
const date = (size: number, subcode: number): object => ({
  ...QUOTED,
  column_size: size,
  sql_data_type: DATETIME,
  datetime_subcode: subcode,
});
const time = (size: number, subcode: number): object => ({
  ...date(size, subcode),
  ...scales(6),
  create_params: ['precision'],
});

/** Each with its ODBC code. */
const TYPES: readonly [code: number, name: string, details: object][] = [
  [-7, 'boolean', { column_size: 1 }],
  [-5, 'bigint', { ...number(19, 10), ...scales(0) }],
  ...DESCRIPTIONS.flatMap(({ name, odbc, equality }): (typeof TYPES)[number][] => {
    const details = equality === 'none' ? { ...STRING, searchable: SEARCHABLE.none } : QUOTED;
    return odbc ? [[odbc.code, name, { ...details, column_size: odbc.size }]] : [];
  }),
  [1, 'character', SIZED_STRING],
  [
    2,
    'numeric',
    { ...number(MAX_DECIMAL_PRECISION, 10), ...scales(MAX_DECIMAL_PRECISION), create_params: ['precision', 'scale'] },
  ],
  [4, 'integer', { ...number(10, 10), ...scales(0) }],
  [5, 'smallint', { ...number(5, 10), ...scales(0) }],
  [7, 'real', number(24, 2)],
  [8, 'double precision', number(53, 2)],
  [10, 'interval', QUOTED],
  [12, 'character varying', SIZED_STRING],
  [12, 'text', STRING],
  [91, 'date', date(10, 1)],
  [92, 'time', time(15, 2)],
  [93, 'timestamp', time(26, 3)],
  [93, 'timestamptz', time(32, 5)],
];

export function typeInfo({ dataType }: flightSql.CommandGetXdbcTypeInfo): Listing {
  return listing(FIELDS, () =>
    TYPES.filter(([code]) => code === (dataType ?? code))
      .sort(([a], [b]) => a - b)
      .map(([code, name, details]) => ({
        ...COMMON,
        type_name: name,
        data_type: code,
        sql_data_type: code,
        ...details,
      })),
  );
}
