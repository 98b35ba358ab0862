import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  INTEGER,
  MAX_DECIMAL_PRECISION,
  NUMERIC,
  REAL,
  type ScalarType,
  SMALLINT,
  TEXT,
  TIMESTAMPTZ,
  UUID,
} from '@colonnade/catalog';
import type { FoundColumn } from '../source.ts';

export interface ClickHouseColumn extends FoundColumn {
  /** The name of its type, or of an array's elements, without parameters. */
  readonly family: string;
  /** In which a DateTime is shown. */
  readonly zone: string;
  /** The digits of a DateTime64's fraction of a second, and otherwise 0. */
  readonly digits: number;
  /** An array of an enum's numbers and one of its labels, as SQL, where `toString` would fail on a NULL. */
  readonly labels: string | undefined;
}

const FAMILIES: Readonly<Record<string, ScalarType>> = {
  Bool: BOOLEAN,
  Int8: SMALLINT,
  UInt8: SMALLINT,
  Int16: SMALLINT,
  UInt16: INTEGER,
  Int32: INTEGER,
  UInt32: BIGINT,
  Int64: BIGINT,
  UInt64: { kind: 'decimal', precision: 20, scale: 0 },
  ...Object.fromEntries(['Int128', 'UInt128', 'Int256', 'UInt256'].map((name) => [name, NUMERIC])),
  Float32: REAL,
  Float64: DOUBLE,
  ...Object.fromEntries(['String', 'FixedString', 'Enum8', 'Enum16', 'IPv4', 'IPv6'].map((name) => [name, TEXT])),
  UUID,
  Date: DATE,
  Date32: DATE,
  DateTime: TIMESTAMPTZ,
  DateTime64: TIMESTAMPTZ,
};

/** Wrappers that leave the values as they are. */
const WRAPPER = /^(?:Nullable\(|LowCardinality\(|SimpleAggregateFunction\(\w+, )(.*)\)$/s;

function unwrapped(type: string): string {
  const [, inner] = WRAPPER.exec(type) ?? [];
  return inner ? unwrapped(inner) : type;
}

export function columnOf(name: string, nativeType: string, serverZone: string, modern: boolean): ClickHouseColumn {
  const [, element] = /^Array\((.*)\)$/s.exec(unwrapped(nativeType)) ?? [];
  const [, family = '', parameters = ''] = /^(\w+)(?:\((.*)\))?$/s.exec(unwrapped(element ?? nativeType)) ?? [];
  const scalar = family === 'Decimal' ? decimalType(parameters) : FAMILIES[family];
  const [, zone = serverZone] = (family.startsWith('DateTime') && /'(.*)'/.exec(parameters)) || [];
  const labels = !modern && /^(Array\()?Nullable\(Enum/.test(nativeType) ? labelsOf(parameters) : undefined;
  const type: FoundColumn['type'] = scalar && element ? { kind: 'array', element: scalar } : scalar;
  const digits = family === 'DateTime64' ? Number.parseInt(parameters, 10) : 0;
  return { name, nativeType, family, zone, digits, labels, type };
}

function labelsOf(parameters: string): string {
  const members = [...parameters.matchAll(/('(?:[^'\\]|\\.)*') = (-?\d+)/gs)];
  return `[${members.map(([, , number]) => number).join(', ')}], [${members.map(([, label]) => label).join(', ')}]`;
}

function decimalType(parameters: string): ScalarType {
  const [precision = 0, scale = 0] = parameters.split(',').map(Number);
  return precision <= MAX_DECIMAL_PRECISION ? { kind: 'decimal', precision, scale } : NUMERIC;
}
