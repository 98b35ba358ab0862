// A table's metadata file, and the snapshot of it that a foreign table reads.
import type { Options } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { z } from 'zod';
import { fieldOf, type IcebergField, schemaField } from './schema.ts';

const LAST_VERSION = 3;
/** In version 1, a partition field's id may be left to its position. */
const FIRST_PARTITION_ID = 1000;
const NO_SNAPSHOT = '-1';

const long = z.union([z.int(), z.string()]).transform(String);
const schema = z.object({ 'schema-id': z.int().optional(), fields: z.array(schemaField) });
const partitionFields = z
  .array(z.object({ 'source-id': z.int().optional(), 'field-id': z.int().optional(), transform: z.string() }))
  .transform((fields) =>
    fields.map(({ transform, ...ids }, at) => ({
      id: ids['field-id'] ?? FIRST_PARTITION_ID + at,
      source: ids['source-id'],
      transform,
    })),
  );
const snapshot = z.object({
  'snapshot-id': long,
  'manifest-list': z.string().nullish(),
  'schema-id': z.int().nullish(),
  'key-id': z.string().nullish(),
});
const metadata = z.object({
  schema: schema.nullish(),
  schemas: z.array(schema).nullish(),
  'current-schema-id': z.int().nullish(),
  'partition-spec': partitionFields.nullish(),
  'partition-specs': z.array(z.object({ 'spec-id': z.int(), fields: partitionFields })).nullish(),
  properties: z.record(z.string(), z.unknown()).nullish(),
  'current-snapshot-id': long.nullish(),
  snapshots: z.array(snapshot).nullish(),
  refs: z.record(z.string(), z.object({ 'snapshot-id': long, type: z.string() })).nullish(),
});
const nameMapping = z.array(z.object({ 'field-id': z.int().nullish(), names: z.array(z.string()) }));

export type Metadata = z.infer<typeof metadata>;
export type PartitionField = z.infer<typeof partitionFields>[number];
export type NameMapping = z.infer<typeof nameMapping>;

export interface TableSnapshot {
  /** Undefined if nothing has been written. */
  readonly manifestList: string | undefined;
  readonly fields: readonly IcebergField[];
  /** By id, with those that have been dropped, which deletes and partitions may still name. */
  readonly everyField: ReadonlyMap<number, IcebergField>;
  readonly specs: ReadonlyMap<number, readonly PartitionField[]>;
  /** For the files that have no field ids. */
  readonly nameMapping: NameMapping | undefined;
}

/** An integer that a double might not hold, as a snapshot's id, becomes a string. */
export function parseExactJson(text: string): unknown {
  const token = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
  return JSON.parse(text.replace(token, (own) => (/^-?\d{16,}$/.test(own) ? `"${own}"` : own)));
}

/** Whatever else goes wrong in `read` is taken for a fault of the thing that is named. */
export function wellFormed<Value>(name: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof ColonnadeError) throw error;
    const detail = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new ColonnadeError('22P04', `${name} is malformed`, { detail });
  }
}

export function metadataOf(json: unknown): Metadata {
  const version = z.object({ 'format-version': z.int() }).parse(json)['format-version'];
  if (version > LAST_VERSION) throw unsupported(`an Iceberg table of format version ${version}`);
  return metadata.parse(json);
}

/** A branch has the table's current schema. A tag, or a snapshot that is named by its id, has the one of its time. */
export function snapshotOf(table: Metadata, { snapshot_id: named, ref: refName }: Options): TableSnapshot {
  if (named && refName) throw new ColonnadeError('22023', 'a table may have only one of "snapshot_id" and "ref"');
  const ref = Object.entries(table.refs ?? {}).find(([name]) => name === refName)?.[1];
  if (refName && refName !== 'main' && !ref)
    throw new ColonnadeError('42704', `there is no branch or tag "${refName}"`);
  const id = named ?? ref?.['snapshot-id'] ?? table['current-snapshot-id'] ?? NO_SNAPSHOT;
  const found = table.snapshots?.find((one) => one['snapshot-id'] === id);
  if (!found && (named || id !== NO_SNAPSHOT))
    throw new ColonnadeError('42704', `there is no snapshot ${id}`, { hint: 'It may have expired.' });
  if (found?.['key-id']) throw unsupported('an encrypted Iceberg table');
  if (found && !found['manifest-list']) throw unsupported('an Iceberg snapshot with no manifest list');
  const schemas = table.schemas ?? (table.schema ? [table.schema] : []);
  const schemaId = (named || ref?.type === 'tag' ? found?.['schema-id'] : undefined) ?? table['current-schema-id'];
  const own = typeof schemaId === 'number' ? schemas.find((one) => one['schema-id'] === schemaId) : table.schema;
  if (!own) throw new Error('It lacks its schema.');
  const specs = table['partition-specs'] ?? [{ 'spec-id': 0, fields: table['partition-spec'] ?? [] }];
  const mapping = table.properties?.['schema.name-mapping.default'];
  const latestLast = [...schemas.toSorted((a, b) => (a['schema-id'] ?? 0) - (b['schema-id'] ?? 0)), own];
  const every = new Map(latestLast.flatMap(({ fields }) => fields.map((field) => [field.id, field] as const)));
  return {
    manifestList: found?.['manifest-list'] ?? undefined,
    fields: own.fields.map(fieldOf),
    everyField: new Map([...every].map(([id, field]) => [id, fieldOf(field)])),
    specs: new Map(specs.map((spec) => [spec['spec-id'], spec.fields])),
    nameMapping: typeof mapping === 'string' ? nameMapping.parse(JSON.parse(mapping)) : undefined,
  };
}
