import { z } from 'zod';
import type { ScalarType, SqlType } from '../types.ts';
import { flag, type Infer, number, objectId, text } from './fields.ts';

type KeysOf<T> = T extends unknown ? keyof T : never;

/** A field that a type gains, or has renamed, does not compile until it is declared here. */
const plain = {
  kind: text,
  domain: text.optional(),
  collation: text.optional(),
  precision: number.optional(),
  scale: number.optional(),
  declared: number.optional(),
  length: number.optional(),
  id: objectId.optional(),
  name: text.optional(),
  spelling: text.optional(),
  labels: text.optional(),
  ofTable: flag.optional(),
};

const partRecord = z.object({
  name: text,
  depth: number,
  domain: objectId.optional(),
  type: z.object({ ...plain, element: z.object(plain).optional() }),
});

const scalar = { ...plain, parts: z.array(partRecord).optional() } satisfies Record<KeysOf<ScalarType>, z.ZodType>;

const any = { ...scalar, element: z.object(scalar).optional() } satisfies Record<KeysOf<SqlType>, z.ZodType>;

export const sqlTypeRecord = z.object(any) as z.ZodType as z.ZodType<SqlType>;

/** What a type's name meant when some stored SQL was written. With a flag, the name and the id are of that kind of object. */
export const typeUseRecord = z.object({
  schema: text.optional(),
  name: text,
  isFunction: flag.optional(),
  isSequence: flag.optional(),
  isRelation: flag.optional(),
  type: objectId,
});
export type TypeUse = Infer<typeof typeUseRecord>;
