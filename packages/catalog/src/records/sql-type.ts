import { z } from 'zod';
import type { ScalarType, SqlType } from '../types.ts';
import { number, text } from './fields.ts';

type KeysOf<T> = T extends unknown ? keyof T : never;

/** A field that a type gains, or has renamed, does not compile until it is declared here. */
const scalar = {
  kind: text,
  domain: text.optional(),
  collation: text.optional(),
  precision: number.optional(),
  scale: number.optional(),
  length: number.optional(),
} satisfies Record<KeysOf<ScalarType>, z.ZodType>;

const any = { ...scalar, element: z.object(scalar).optional() } satisfies Record<KeysOf<SqlType>, z.ZodType>;

export const sqlTypeRecord = z.object(any) as z.ZodType as z.ZodType<SqlType>;
