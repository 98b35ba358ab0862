import { z } from 'zod';
import { flag, type Infer, number, objectId, text } from './records/fields.ts';
import { segmentRecord, segmentRowsRecord } from './segments.ts';

export const dataActionRecord = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('addSegments'),
    table: objectId,
    cause: z.enum(['insert', 'update', 'rewrite']),
    segments: z.array(segmentRecord),
    /** Of an update: the ids of the only columns whose values may be new. */
    assigned: z.array(z.number()).optional(),
    /** Of a small update: for each row in turn, the id of its old version. */
    replaces: z.array(z.number()).optional(),
  }),
  z.object({
    kind: z.literal('deleteRows'),
    table: objectId,
    cause: z.enum(['delete', 'update']),
    rows: z.array(segmentRowsRecord),
  }),
  /** `named` is the table that the statement named, of which this one may be a partition. */
  z.object({
    kind: z.literal('truncate'),
    table: objectId,
    cause: z.enum(['truncate', 'rewrite']),
    named: objectId.optional(),
  }),
  /** `added` has the rows of `removed`, but for the deleted ones named there. Rows keep their ids. */
  z.object({
    kind: z.literal('rewrite'),
    table: objectId,
    removed: z.array(segmentRowsRecord),
    added: z.array(segmentRecord),
    /** Those deleted rows, for history. Without it, the table's history ends here. */
    kept: z.array(segmentRecord).optional(),
  }),
  /** Writes made under the old definition may no longer commit. If the rows were `checked`, none may have come since. */
  z.object({ kind: z.literal('constrain'), table: objectId, checked: flag }),
  /**
   * New values of unique keys, found free at `checkedAt`. With a `use`, they are values that a foreign key has referred to,
   * or that were removed with nothing referring to them. Without their `hashes`, they may be any.
   */
  z.object({
    kind: z.literal('claimKeys'),
    table: objectId,
    checkedAt: number,
    hashes: z.array(number).optional(),
    use: z.enum(['referred', 'removed']).optional(),
  }),
  z.object({ kind: z.literal('recordLoad'), table: objectId, id: text }),
]);

export type DataAction = Infer<typeof dataActionRecord>;

/** It applies only if the segment's replicas are still `from`. */
export const replicaChangeRecord = z.object({
  segment: text,
  from: z.array(text),
  to: z.array(text),
});

export type ReplicaChange = Infer<typeof replicaChangeRecord>;

/** Some of the actions of a transaction that is too large for one entry. They have no effect until it commits. */
export const instalmentRecord = z.object({
  transaction: text,
  startedAt: number,
  actions: z.array(dataActionRecord),
});

export type Instalment = Infer<typeof instalmentRecord>;
