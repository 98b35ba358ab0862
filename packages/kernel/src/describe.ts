import { type ScalarType, type SqlType, TEXT } from '@colonnade/catalog';

const DUCKDB_NAMES: readonly [type: ScalarType, ...names: string[]][] = [
  [{ kind: 'boolean' }, 'BOOLEAN'],
  [{ kind: 'smallint' }, 'TINYINT', 'UTINYINT', 'SMALLINT'],
  [{ kind: 'integer' }, 'USMALLINT', 'INTEGER'],
  [{ kind: 'bigint' }, 'UINTEGER', 'BIGINT'],
  [{ kind: 'decimal', precision: 20, scale: 0 }, 'UBIGINT'],
  [{ kind: 'decimal', precision: 38, scale: 0 }, 'HUGEINT', 'UHUGEINT'],
  [{ kind: 'real' }, 'FLOAT'],
  [{ kind: 'double' }, 'DOUBLE'],
  [{ kind: 'bytea' }, 'BLOB'],
  [{ kind: 'date' }, 'DATE'],
  [{ kind: 'time' }, 'TIME', 'TIME_NS'],
  [{ kind: 'timestamp' }, 'TIMESTAMP', 'TIMESTAMP_S', 'TIMESTAMP_MS', 'TIMESTAMP_NS'],
  [{ kind: 'timestamptz' }, 'TIMESTAMP WITH TIME ZONE', 'TIMESTAMPTZ_NS'],
  [{ kind: 'interval' }, 'INTERVAL'],
  [{ kind: 'uuid' }, 'UUID'],
  [{ kind: 'json' }, 'JSON', 'VARIANT'],
];

/** The SQL type that a column of a DuckDB type can be cast to. Nested values are `json`, and any others text. */
export function nearestType(name: string): SqlType {
  const element = /^(.*)\[\d*\]$/s.exec(name)?.[1];
  return element === undefined || isNested(element)
    ? nearestScalar(name)
    : { kind: 'array', element: nearestScalar(element) };
}

function nearestScalar(name: string): ScalarType {
  if (isNested(name)) return { kind: 'json' };
  const decimal = /^DECIMAL\((\d+), ?(\d+)\)$/.exec(name);
  if (decimal) return { kind: 'decimal', precision: Number(decimal[1]), scale: Number(decimal[2]) };
  return DUCKDB_NAMES.find((entry) => entry.includes(name))?.[0] ?? TEXT;
}

function isNested(name: string): boolean {
  return /^(STRUCT|MAP|UNION|TUPLE)\(|\]$/.test(name);
}
