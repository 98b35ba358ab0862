import { z } from 'zod';
import { epochRecord, incarnationRecord } from './cluster.ts';
import { dataActionRecord, instalmentRecord, replicaChangeRecord } from './data-actions.ts';
import { historyActionRecord } from './history/records.ts';
import { type CatalogObjects, COLLECTIONS, type Collection, kindIn } from './kinds/registry.ts';
import { coverActionRecord } from './live/records.ts';
import { Format } from './records/codec.ts';
import { type Infer, number, objectId, oneOf, text } from './records/fields.ts';
import { replicationSlotActionRecord } from './replication/replication-slots.ts';
import { progressActionRecord } from './replication/subscriptions.ts';
import { segmentRecord } from './segments.ts';
import { moveActionRecord } from './sequences/sequence.ts';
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

export const actionRecord = z.discriminatedUnion('kind', [
  catalogActionRecord,
  dataActionRecord,
  replicationSlotActionRecord,
  progressActionRecord,
  moveActionRecord,
  historyActionRecord,
  coverActionRecord,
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
  /** The name of the user who asks, for history. */
  readonly user?: string | undefined;
  /** If its session has asked for locks: their node, and that node's tenure when they were granted. */
  readonly locks?: { readonly node: string; readonly tenure: number } | undefined;
  /** The schemas that it changes, as they are at its snapshot. */
  readonly schemasBefore?: readonly CatalogObjects['schemas'][] | undefined;
}

export const entryRecord = z.object({
  version: number,
  /** With the version, it names this entry among any that leaders have written and taken back. */
  term: number,
  /** Only in the parts of a checkpoint. */
  chain: text.optional(),
  transaction: text,
  /** When it was committed, in microseconds since 1970. An entry without it leaves no history. */
  at: number.optional(),
  user: text.optional(),
  actions: z.array(actionRecord),
});
export type Entry = Infer<typeof entryRecord>;

const writeEntryRecord = entryRecord.extend({
  actions: z.array(z.discriminatedUnion('kind', [dataActionRecord, moveActionRecord])),
});

export const ENTRY_FORMAT = new Format(2, entryRecord, writeEntryRecord);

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
