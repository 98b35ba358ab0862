import type { ScalarType, SqlType } from '../../types.ts';
import { type Cast, pgType, type TypeDescription } from '../description.ts';

declare module '../../types.ts' {
  interface AddedTypes {
    jsonb: { readonly kind: 'jsonb' };
  }
}

export const JSONB: ScalarType = { kind: 'jsonb' };

const rounded = (type: string) => (value: string) =>
  `pg_to_${type}(pg_read_decimal_38_0(pg_jsonb_number(${value}, '${type}'), 38))`;

const TO_SCALAR: Partial<Record<SqlType['kind'], (value: string) => string>> = {
  boolean: (value) => `pg_jsonb_boolean(${value})`,
  smallint: rounded('smallint'),
  integer: rounded('integer'),
  bigint: rounded('bigint'),
  real: (value) => `pg_read_real(pg_jsonb_number(${value}, 'real'))`,
  double: (value) => `pg_read_double(pg_jsonb_number(${value}, 'double precision'))`,
  numeric: (value) => `pg_read_numeric(pg_jsonb_number(${value}, 'numeric'))`,
};

function cast(from: SqlType, to: SqlType): Cast | undefined {
  if (from.kind === 'json') return { context: 'assignment', sql: (value) => `pg_codec_read(${value}, 'jsonb')` };
  if (to.kind === 'json') return { context: 'assignment', sql: (value) => `pg_codec_write(${value}, 'jsonb')` };
  const sql = TO_SCALAR[to.kind];
  return sql && { context: 'explicit', sql };
}

export const jsonb: TypeDescription = {
  ...pgType('jsonb', 3802, 3807, -1),
  type: JSONB,
  category: 'U',
  physical: 'bytes',
  codec: 'jsonb',
  // 1.0 equals 1.00, and each is printed as it was written.
  equality: 'loose',
  key: 'codec',
  unbounded: true,
  holdsJson: true,
  cast,
  odbc: { code: -1 },
  lacksExtremes: true,
};
