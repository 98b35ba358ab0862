// The catalog's types as messages between nodes, and back.
import {
  type Bound,
  type Catalog,
  type DocumentPath,
  liveReplicas,
  type Segment,
  type SqlType,
  type TableColumn,
  type Value,
} from '@colonnade/catalog';
import type { Cell } from '@colonnade/kernel';
import { type node, present } from '@colonnade/protocol';
import { parseList, parseValue } from '@colonnade/sql';

/** As an exchange's target: whoever asked for the task. */
export const CALLER: node.NodeAddress = { name: '', address: '' };

export function addressOf(catalog: Catalog, name: string): node.NodeAddress {
  return { name, address: present(catalog.nodes.get(name), `node "${name}"`).address };
}

export function sourceOf(catalog: Catalog, segment: Segment): node.SegmentSource {
  const { id, checksum } = segment;
  return { id, checksum, replicas: liveReplicas(catalog, segment).map((name) => addressOf(catalog, name)) };
}

/** A node needs a row's fields to hash it, and to read its text. */
export function encodeType(type: SqlType): node.Type {
  if (type.kind === 'array') return { ...type, element: encodeType(type.element) };
  if (type.kind !== 'row') return type;
  const { parts, ...rest } = type;
  return { ...rest, fields: parts && JSON.stringify(parts) };
}

export function decodeType(type: node.Type | undefined): SqlType {
  const { element, fields, ...rest } = present(type);
  const parts: unknown = fields && JSON.parse(fields);
  const defined = Object.entries({ ...rest, parts, element: element && decodeType(element) });
  return Object.fromEntries(defined.filter(([, value]) => value !== undefined)) as SqlType;
}

/** An array is never a value, so it goes as its text. */
export function encodeColumn({ id, type, missing }: TableColumn): node.StoredColumn {
  const column = { id, type: encodeType(type) };
  if (missing === undefined) return column;
  return { ...column, missing: encodeValue(type.kind === 'array' ? missing : parseValue(missing, type, 'UTC')) };
}

export function decodeColumns(
  columns: readonly node.StoredColumn[],
): { id: number; type: SqlType; missing?: Cell; path?: DocumentPath | undefined }[] {
  return columns.map(({ id, type: written, missing, path }) => {
    const type = decodeType(written);
    const value = missing && decodeValue(missing);
    if (type.kind !== 'array' || typeof value !== 'string')
      return { id, type, missing: value, path: path as DocumentPath | undefined };
    const elements = parseList(value, type.element);
    return { id, type, missing: elements };
  });
}

export function encodeBound(bound: Bound): node.Bound {
  const { column, kind } = bound;
  const end = (value: Value | undefined): node.Value | undefined => (value === undefined ? value : encodeValue(value));
  if (bound.kind === 'range' || bound.kind === 'outside')
    return { column, kind, low: end(bound.low), high: end(bound.high), values: [] };
  return { column, kind, values: bound.kind === 'in' ? bound.values.map(encodeValue) : [] };
}

export function decodeBound({ column, kind, low, high, values }: node.Bound): Bound {
  const ends = { low: low && decodeValue(low), high: high && decodeValue(high) };
  return { column, kind, ...ends, values: values.map(decodeValue) } as Bound;
}

function encodeValue(value: Value): node.Value {
  if (typeof value === 'boolean') return { value: { $case: 'boolean', value } };
  if (typeof value === 'bigint') return { value: { $case: 'integer', value: String(value) } };
  if (typeof value === 'number') return { value: { $case: 'float', value } };
  return value === null ? { value: undefined } : { value: { $case: 'text', value } };
}

function decodeValue({ value }: node.Value): Value {
  return value?.$case === 'integer' ? BigInt(value.value) : (value?.value ?? null);
}

export function decodeSegment({ json }: node.WrittenSegment): Segment {
  return JSON.parse(json) as Segment;
}
