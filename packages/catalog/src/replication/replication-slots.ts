// What a publisher keeps for each subscription. A backlog has no rows of its own: it names segments.

import { z } from 'zod';
import { flag, type Infer, number, objectId, text } from '../records/fields.ts';
import { segmentRowsRecord } from '../segments.ts';
import { tableColumnRecord } from '../tables.ts';
import { publishedNameRecord } from './subscriptions.ts';

/** A table as it was defined when it changed. */
export const publishedTableRecord = publishedNameRecord.extend({
  /** The id of the table that has the rows, which is a partition if they are sent under its root's name. */
  source: objectId,
  columns: z.array(tableColumnRecord),
  /** Column ids. With none, a row is found by all its values. */
  key: z.array(number),
});
export type PublishedTable = Infer<typeof publishedTableRecord>;

const change = z.object({ rows: z.array(segmentRowsRecord), position: text, table: publishedTableRecord });

/** The changes of one commit share a position. */
export const publishedChangeRecord = z.discriminatedUnion('kind', [
  /** The first copy: the rows of these segments, but for those that are named. */
  change.extend({ kind: z.literal('copy') }),
  change.extend({ kind: z.literal('add'), cause: z.enum(['insert', 'update']) }),
  change.extend({ kind: z.literal('remove'), cause: z.enum(['delete', 'update']) }),
  change.extend({ kind: z.literal('truncate') }),
  /** A write was not published. So a row that was sent may have a new id after it, or another row may have its key. */
  change.extend({ kind: z.literal('unpublished') }),
]);
export type PublishedChange = Infer<typeof publishedChangeRecord>;

type Unplaced<Change> = Change extends unknown ? Omit<Change, 'position' | 'table'> : never;
export type TableChange = Unplaced<PublishedChange>;

export const replicationSlotDefinitionRecord = z.object({
  /** Random, so that no other publisher has it. */
  id: text,
  database: objectId,
  name: text,
  owner: objectId,
  publications: z.array(z.object({ id: objectId, name: text })),
  tables: z.array(objectId),
});
export type ReplicationSlotDefinition = Infer<typeof replicationSlotDefinitionRecord>;

export interface ReplicationSlot extends ReplicationSlotDefinition {
  /** The subscriber has all up to here on its disks. */
  readonly confirmed: string;
  readonly backlog: readonly PublishedChange[];
}

export const replicationSlotActionRecord = z.discriminatedUnion('kind', [
  /** With `copy`, the rows of each table that the slot did not have go into its backlog. */
  z.object({
    kind: z.literal('putSlot'),
    slot: replicationSlotDefinitionRecord,
    copy: flag,
    confirmed: text.optional(),
  }),
  z.object({ kind: z.literal('dropSlot'), slot: text }),
  z.object({ kind: z.literal('confirm'), slot: text, position: text }),
  /** Only in a checkpoint: replay works out what a commit adds. */
  z.object({ kind: z.literal('backlog'), slot: text, changes: z.array(publishedChangeRecord) }),
]);
export type ReplicationSlotAction = Infer<typeof replicationSlotActionRecord>;

/** A version alone would not do: a publisher that was restored gives out the same versions again. */
export function positionAt(version: number, transaction: string): string {
  return `${version}/${transaction}`;
}

export const FIRST_POSITION = '0';

/** The changes after a position, or nothing if the slot does not have that position. */
export function backlogAfter(slot: ReplicationSlot, position: string): readonly PublishedChange[] | undefined {
  if (position === slot.confirmed) return slot.backlog;
  const last = slot.backlog.findLastIndex((change) => change.position === position);
  return last < 0 ? undefined : slot.backlog.slice(last + 1);
}
