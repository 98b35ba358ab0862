import { z } from 'zod';
import { flag, type Infer, number, objectId, text } from '../records/fields.ts';
import { grantRecord, type Privilege } from '../tables.ts';

/** A `bigint` in decimal digits, since JSON's numbers cannot hold them all. */
const digits = z.string().regex(/^-?\d+$/);

export const sequenceRecord = z.object({
  id: objectId,
  schema: objectId,
  name: text,
  owner: objectId,
  grants: z.array(grantRecord),
  type: z.enum(['smallint', 'integer', 'bigint']),
  start: digits,
  increment: digits,
  min: digits,
  max: digits,
  /** It is only shown: no value is ever set aside. */
  cache: digits,
  cycle: flag,
  unlogged: flag.optional(),
  /** It goes when this column does. */
  ownedBy: z.object({ table: objectId, column: number }).optional(),
  /** That column is an identity column, and this is a part of it. */
  identity: flag.optional(),
  /** From its creation or last restart on. Each run has a position of its own, so that a rollback returns to the old one. */
  run: z.object({ number, id: text, first: digits }),
});
export type Sequence = Infer<typeof sequenceRecord>;

/** Where a sequence stands. Unless it has been `called`, `last` is the next value. */
export const sequencePositionRecord = z.object({ last: digits, called: flag });
export type SequencePosition = Infer<typeof sequencePositionRecord>;

/** It commits only if the run still stands at `from`, or without that has never moved. */
export const moveActionRecord = z.object({
  kind: z.literal('moveSequence'),
  run: text,
  from: sequencePositionRecord.optional(),
  to: sequencePositionRecord,
});
export type MoveAction = Infer<typeof moveActionRecord>;

export const SEQUENCE_PRIVILEGES: readonly Privilege[] = ['usage', 'select', 'update'];

export function rangeOf(type: Sequence['type']): { min: bigint; max: bigint } {
  const half = 2n ** { smallint: 15n, integer: 31n, bigint: 63n }[type];
  return { min: -half, max: half - 1n };
}
