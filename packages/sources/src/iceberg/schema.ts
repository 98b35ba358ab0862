// Iceberg's types, and ours that hold them.
import {
  BIGINT,
  BOOLEAN,
  BYTEA,
  DATE,
  DOUBLE,
  INTEGER,
  JSON_TYPE,
  REAL,
  type ScalarType,
  type SqlType,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  UUID,
} from '@colonnade/catalog';
import { z } from 'zod';
import type { FoundColumn } from '../source.ts';

type IcebergType =
  | string
  | { type: 'struct'; fields: SchemaField[] }
  | { type: 'list'; 'element-id': number; element: IcebergType }
  | { type: 'map'; 'key-id': number; key: IcebergType; 'value-id': number; value: IcebergType };

export interface SchemaField {
  id: number;
  name: string;
  type: IcebergType;
  'initial-default'?: unknown;
}

const icebergType: z.ZodType<IcebergType> = z.lazy(() =>
  z.union([
    z.string(),
    z.object({ type: z.literal('struct'), fields: z.array(schemaField) }),
    z.object({ type: z.literal('list'), 'element-id': z.int(), element: icebergType }),
    z.object({ type: z.literal('map'), 'key-id': z.int(), key: icebergType, 'value-id': z.int(), value: icebergType }),
  ]),
);

export const schemaField: z.ZodType<SchemaField> = z.object({
  id: z.int(),
  name: z.string(),
  type: icebergType,
  'initial-default': z.unknown().optional(),
});

/** A top-level field, as plain data. It has no type if we cannot read it. */
export interface IcebergField extends FoundColumn {
  readonly id: number;
  /** The fields within it, depth first. Only those of a struct have names. */
  readonly inner: readonly { readonly id: number; readonly name?: string }[];
  /** The text of its value in the files that were written before it was added. */
  readonly initial: string | undefined;
}

const PRIMITIVES = new Map<string, ScalarType>([
  ['boolean', BOOLEAN],
  ['int', INTEGER],
  ['long', BIGINT],
  ['float', REAL],
  ['double', DOUBLE],
  ['date', DATE],
  ['time', TIME],
  ['timestamp', TIMESTAMP],
  ['timestamptz', TIMESTAMPTZ],
  ['string', TEXT],
  ['uuid', UUID],
  ['binary', BYTEA],
]);

function primitiveOf(name: string): ScalarType | undefined {
  const [, precision, scale] = /^decimal\(\s*(\d+)\s*,\s*(\d+)\s*\)$/.exec(name) ?? [];
  if (precision) return { kind: 'decimal', precision: Number(precision), scale: Number(scale) };
  return /^fixed\[\d+\]$/.test(name) ? BYTEA : PRIMITIVES.get(name);
}

function childrenOf(type: IcebergType): readonly { id: number; name?: string; type: IcebergType }[] {
  if (typeof type === 'string') return [];
  if (type.type === 'struct') return type.fields;
  if (type.type === 'list') return [{ id: type['element-id'], type: type.element }];
  return [
    { id: type['key-id'], type: type.key },
    { id: type['value-id'], type: type.value },
  ];
}

function typeOf(type: IcebergType): SqlType | undefined {
  if (typeof type === 'string') return primitiveOf(type);
  if (type.type !== 'list' || typeof type.element !== 'string')
    return childrenOf(type).every((child) => typeOf(child.type)) ? JSON_TYPE : undefined;
  const element = primitiveOf(type.element);
  return element && { kind: 'array', element };
}

const innerOf = (type: IcebergType): IcebergField['inner'] =>
  childrenOf(type).flatMap((child) => [
    { id: child.id, ...(child.name && { name: child.name }) },
    ...innerOf(child.type),
  ]);

export function fieldOf({ id, name, type: native, 'initial-default': initial = null }: SchemaField): IcebergField {
  const isNestedDefault = initial !== null && typeof native !== 'string';
  const type = isNestedDefault ? undefined : typeOf(native);
  return {
    id,
    name,
    nativeType: typeof native === 'string' ? native : `${native.type}${isNestedDefault ? ' with a default' : ''}`,
    type,
    inner: innerOf(native),
    initial: initial === null ? undefined : `${type?.kind === 'bytea' ? '\\x' : ''}${initial}`,
  };
}
