import { DESCRIPTIONS, type ScalarType, type SqlType, TEXT } from '@colonnade/catalog';

/** The digits of the integers that no `bigint` holds. */
const WIDE_INTEGERS: Readonly<Record<string, number>> = { UBIGINT: 20, HUGEINT: 38, UHUGEINT: 38 };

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
  const precision = WIDE_INTEGERS[name];
  if (precision) return { kind: 'decimal', precision, scale: 0 };
  return (DESCRIPTIONS.find(({ fileTypes }) => fileTypes?.includes(name))?.type ?? TEXT) as ScalarType;
}

function isNested(name: string): boolean {
  return /^(STRUCT|MAP|UNION|TUPLE)\(|\]$/.test(name);
}
