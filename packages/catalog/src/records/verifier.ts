import type { Verifier } from '@colonnade/protocol';
import { z } from 'zod';
import { number, text } from './fields.ts';

const keys = z.object({ storedKey: text, serverKey: text });

export const verifierRecord: z.ZodType<Verifier> = z.object({
  iterations: number,
  salt: text,
  ...keys.shape,
  others: z.array(keys).optional(),
  stamp: text.optional(),
} satisfies Record<keyof Verifier, z.ZodType>);
