// What a subscription with create_tables knows of the publisher's definitions, as of its position. Ids are the
// publisher's OIDs.
import { z } from 'zod';
import { flag, type Infer, number, objectId, text } from '../records/fields.ts';

const typedRecord = z.object({ name: text, type: number, modifier: number, collation: text.optional() });
export type Typed = Infer<typeof typedRecord>;

export const mirroredColumnRecord = typedRecord.extend({
  /** Its `attnum`, which outlasts a rename and is never used again. */
  number,
  notNull: flag,
  /** Of a generated column that is not sent. */
  expression: text.optional(),
  /** The id of the column here. */
  local: number.optional(),
  /** It has had a NaN, and so has no precision here. */
  widened: flag.optional(),
  /** How it differs from the publisher's. */
  note: text.optional(),
});
export type MirroredColumn = Infer<typeof mirroredColumnRecord>;

export const mirroredTableRecord = z.object({
  id: number,
  schema: text,
  name: text,
  target: objectId,
  /** The highest number that any of its columns has had. */
  width: number,
  /** Changes with its file, and with whatever publishes it. Rows may then have changed with no word of it. */
  stamp: text,
  partitions: z.array(z.object({ id: number, stamp: text })),
  columns: z.array(mirroredColumnRecord),
  keys: z.array(z.object({ id: number, primary: flag, columns: z.array(number) })),
  large: flag,
  /** It was dropped, or is no longer published. */
  left: flag.optional(),
});
export type MirroredTable = Infer<typeof mirroredTableRecord>;

export const mirroredTypeRecord = z.object({
  id: number,
  schema: text,
  name: text,
  kind: z.enum(['enum', 'domain', 'array', 'composite', 'opaque', 'other']),
  /** A label's stamp changes when it is renamed. */
  labels: z.array(z.object({ id: number, label: text, stamp: text })),
  /** Its attributes, its element or its base type. */
  parts: z.array(typedRecord),
  target: objectId.optional(),
});
export type MirroredType = Infer<typeof mirroredTypeRecord>;

export const mirrorRecord = z.object({ tables: z.array(mirroredTableRecord), types: z.array(mirroredTypeRecord) });
export type Mirror = Infer<typeof mirrorRecord>;
