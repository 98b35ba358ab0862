import { BIGINT, DATE, INTEGER, NUMERIC, type ScalarType, TIMESTAMP, TIMESTAMPTZ } from '../types.ts';
import { pgType, type TypeDescription } from './description.ts';

type RangeKind = 'int4range' | 'int8range' | 'numrange' | 'daterange' | 'tsrange' | 'tstzrange';

declare module '../types.ts' {
  interface AddedTypes {
    range: { readonly kind: RangeKind };
  }
}

const range = (kind: RangeKind, oid: number, subtype: ScalarType): TypeDescription => ({
  ...pgType(kind, oid, oid + 1, -1),
  type: { kind },
  category: 'R',
  subtype,
  physical: 'bytes',
  codec: `range:${kind}`,
  odbc: { code: 12 },
  lacksExtremes: true,
});

export const RANGES: Readonly<Record<RangeKind, TypeDescription>> = {
  int4range: range('int4range', 3904, INTEGER),
  int8range: range('int8range', 3926, BIGINT),
  numrange: range('numrange', 3906, NUMERIC),
  daterange: range('daterange', 3912, DATE),
  tsrange: range('tsrange', 3908, TIMESTAMP),
  tstzrange: {
    ...range('tstzrange', 3910, TIMESTAMPTZ),
    zoned: 'text',
    input: (text) => `pg_read_tstzrange(${text}, $2)`,
    output: (value) => `pg_tstzrange_text(${value}, $2)`,
  },
};
