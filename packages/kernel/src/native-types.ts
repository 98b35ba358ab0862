import type { ScalarType, SqlType } from '@colonnade/catalog';

/** Each kind's number in native/columns/type.h, and the bytes of a value of fixed width in the plain encoding. */
const KINDS: Record<ScalarType['kind'], readonly [code: number, width: number]> = {
  boolean: [0, 0],
  smallint: [1, 2],
  integer: [2, 4],
  bigint: [3, 8],
  real: [4, 4],
  double: [5, 8],
  decimal: [6, 16],
  numeric: [7, 16],
  text: [8, 0],
  varchar: [8, 0],
  char: [8, 0],
  json: [8, 0],
  unknown: [8, 0],
  bytea: [9, 0],
  date: [10, 4],
  time: [11, 8],
  timestamp: [12, 8],
  timestamptz: [13, 8],
  interval: [14, 16],
  uuid: [15, 16],
};

export function typeCode(type: SqlType): number {
  if (type.kind === 'array') return typeCode(type.element) | (1 << 8);
  const [code] = KINDS[type.kind];
  return type.kind === 'decimal' ? code | (type.precision << 16) | (type.scale << 24) : code;
}

/** 0 for bits, strings and lists. */
export function plainWidth(type: SqlType): number {
  return type.kind === 'array' ? 0 : KINDS[type.kind][1];
}

export function isText(type: SqlType): boolean {
  return typeCode(type) === KINDS.text[0];
}
