import { z } from 'zod';
import { epochRecord } from './cluster.ts';
import { incarnationRecord } from './incarnations.ts';
import { type CatalogObjects, COLLECTIONS, type Collection, kindIn } from './kinds/registry.ts';
import { Format } from './records/codec.ts';
import { flag, type Infer, number, objectId, oneOf, text } from './records/fields.ts';
import { replicationSlotActionRecord } from './replication/replication-slots.ts';
import { progressActionRecord } from './replication/subscriptions.ts';
import { segmentRecord, segmentRowsRecord } from './segments.ts';
import { spentRecord } from './spent.ts';

type Put = { [C in Collection]: { kind: 'put'; into: C; object: CatalogObjects[C] } }[Collection];

const puts = COLLECTIONS.map((into) =>
  z.object({ kind: z.literal('put'), into: z.literal(into), object: kindIn(into).record }),
);

export const collectionRecord = z.enum(COLLECTIONS);

export const catalogActionRecord = z.discriminatedUnion('kind', [
  oneOf<Put>('into', puts),
  z.object({ kind: z.literal('drop'), from: collectionRecord, key: z.union([text, number]) }),
]);
export type CatalogAction = Infer<typeof catalogActionRecord>;

export const dataActionRecord = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('addSegments'),
    table: objectId,
    cause: z.enum(['insert', 'update', 'rewrite']),
    segments: z.array(segmentRecord),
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
  }),
  /** Writes made under the old definition may no longer commit. If the rows were `checked`, none may have come since. */
  z.object({ kind: z.literal('constrain'), table: objectId, checked: flag }),
  /** New values of unique keys, found free at `checkedAt`. Without their `hashes`, they may be any. */
  z.object({ kind: z.literal('claimKeys'), table: objectId, checkedAt: number, hashes: z.array(number).optional() }),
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

export const actionRecord = z.discriminatedUnion('kind', [
  catalogActionRecord,
  dataActionRecord,
  replicationSlotActionRecord,
  progressActionRecord,
  z.object({ kind: z.literal('instalment'), instalment: instalmentRecord }),
  /** Stands for the actions of all the transaction's instalments, which may only add to tables that it makes. */
  z.object({ kind: z.literal('applyInstalments'), transaction: text }),
  /** Only in a checkpoint, for segments that a subscription pins. */
  z.object({ kind: z.literal('retire'), of: objectId, segments: z.array(segmentRecord) }),
  z.object({ kind: z.literal('setHolders'), of: objectId, changes: z.array(replicaChangeRecord) }),
  z.object({ kind: z.literal('count'), counter: text, from: number, to: number }),
  z.object({ kind: z.literal('spend'), spent: spentRecord }),
  z.object({ kind: z.literal('epoch'), ...epochRecord.shape }),
  z.object({ kind: z.literal('started'), node: text, incarnation: incarnationRecord }),
  z.object({ kind: z.literal('horizon'), version: number }),
]);
export type Action = Infer<typeof actionRecord>;

/** A transaction that asks to commit. */
export interface Proposal {
  readonly transaction: string;
  /** The first version that it read, and the one that its actions follow from. */
  readonly startedAt: number;
  readonly snapshot: number;
  /** The ids of the tables that it makes. */
  readonly created: readonly number[];
  readonly actions: readonly Action[];
}

export const entryRecord = z.object({
  version: number,
  /** With the version, it names this entry among any that leaders have written and taken back. */
  term: number,
  /** Only in the parts of a checkpoint. */
  chain: text.optional(),
  transaction: text,
  actions: z.array(actionRecord),
});
export type Entry = Infer<typeof entryRecord>;

export const ENTRY_FORMAT = new Format(2, entryRecord);

export function put<C extends Collection>(into: C, object: CatalogObjects[C]): Action {
  return { kind: 'put', into, object } as Action;
}

export function drop(from: Collection, key: string | number): Action {
  return { kind: 'drop', from, key };
}

export function encodeEntry(entry: Entry): string {
  return ENTRY_FORMAT.encode(entry);
}

export function decodeEntry(text: string): Entry {
  return ENTRY_FORMAT.decode(({ version }) => `entry ${version} of the commit log`, text);
}
