// The few ways in which values are held. The kernel stores, orders and hashes these, and knows no SQL type.

export interface Physical {
  /** Its `Kind` in the kernel's columns/type.h. */
  readonly code: number;
  /** The bytes of a value in the plain encoding: 0 for bits and strings. */
  readonly width: number;
  /** DuckDB's type. */
  readonly engine: string;
  /** What a `Value` is. Segments record no range of one that is `compound`. */
  readonly value: 'boolean' | 'bigint' | 'number' | 'text' | 'hex' | 'compound';
}

export const PHYSICAL_TYPES = {
  boolean: { code: 0, width: 0, engine: 'BOOLEAN', value: 'boolean' },
  smallint: { code: 1, width: 2, engine: 'SMALLINT', value: 'bigint' },
  integer: { code: 2, width: 4, engine: 'INTEGER', value: 'bigint' },
  bigint: { code: 3, width: 8, engine: 'BIGINT', value: 'bigint' },
  real: { code: 4, width: 4, engine: 'REAL', value: 'number' },
  double: { code: 5, width: 8, engine: 'DOUBLE', value: 'number' },
  decimal: { code: 6, width: 16, engine: 'DECIMAL', value: 'bigint' },
  numeric: { code: 7, width: 16, engine: 'HUGEINT', value: 'compound' },
  text: { code: 8, width: 0, engine: 'VARCHAR', value: 'text' },
  bytes: { code: 9, width: 0, engine: 'BLOB', value: 'hex' },
  date: { code: 10, width: 4, engine: 'DATE', value: 'bigint' },
  time: { code: 11, width: 8, engine: 'TIME', value: 'bigint' },
  timestamp: { code: 12, width: 8, engine: 'TIMESTAMP', value: 'bigint' },
  timestamptz: { code: 13, width: 8, engine: 'TIMESTAMPTZ', value: 'bigint' },
  interval: { code: 14, width: 16, engine: 'INTERVAL', value: 'compound' },
  bytes16: { code: 15, width: 16, engine: 'UUID', value: 'hex' },
} as const satisfies Record<string, Physical>;

export type PhysicalType = keyof typeof PHYSICAL_TYPES;
