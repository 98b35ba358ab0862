import { z } from 'zod';
import { type Infer, objectId } from '../records/fields.ts';
import type { ObjectKind } from './kind.ts';

/** What a session starts with. Without a role it is for all of them, and likewise without a database. */
export const parameterDefaultRecord = z.object({
  id: objectId,
  role: objectId.optional(),
  database: objectId.optional(),
  name: z.string(),
  values: z.array(z.string()),
  /** An admin has set it, and it is a limit that users cannot raise. */
  imposed: z.boolean().optional(),
});
export type ParameterDefault = Infer<typeof parameterDefaultRecord>;

export const parameterDefaults: ObjectKind<ParameterDefault> = {
  record: parameterDefaultRecord,
  label: ({ name }) => `a default for parameter "${name}"`,
  key: ({ role, database, name }) => JSON.stringify([role, database, name]),
  partOf: ({ role, database }) => [role ?? [], database ?? []].flat(),
  meet: (existing) => existing,
};
