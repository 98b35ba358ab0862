import { z } from 'zod';
import { byNumber, flag, type Infer, number, objectId, text } from '../records/fields.ts';
import { mirrorRecord } from './mirrors.ts';

/** A table of the publisher. Its rows go to the table that has the same name here, if that is a target. */
export const publishedNameRecord = z.object({
  /** The publisher's id or OID for it. */
  id: number,
  schema: text,
  name: text,
});
export type PublishedName = Infer<typeof publishedNameRecord>;

export const subscribedTableRecord = publishedNameRecord.extend({
  /** The revision of the subscription that asked for a first copy of it, if the subscriber has to fetch one. */
  copy: number.optional(),
});
export type SubscribedTable = Infer<typeof subscribedTableRecord>;

/** A table here that the subscription took when it was created or last refreshed. It writes no other. */
export const targetRecord = z.object({
  table: objectId,
  /** The publisher's id for the table that it was taken for. */
  source: number,
  /** That table's names at earlier refreshes, which changes that are still on their way may have. */
  formerly: z.array(z.object({ schema: text, name: text })),
});
export type Target = Infer<typeof targetRecord>;

export const subscriptionRecord = z.object({
  id: objectId,
  database: objectId,
  name: text,
  owner: objectId,
  /** Counts its changes. Work that was begun under an earlier one cannot commit. */
  revision: number,
  enabled: flag,
  sealedConnection: text,
  /** The connection as it may be shown. */
  publisher: text,
  publications: z.array(text),
  slot: text.optional(),
  /**
   * Tells its replication slot from another of that name: the slot's id, or the system identifier that PostgreSQL had
   * at first.
   */
  origin: text,
  tables: z.array(subscribedTableRecord),
  targets: z.array(targetRecord),
  /** The publisher's ids for the tables that a refresh has let go of. */
  released: z.array(number),
  /** It came from a backup, and has not been enabled since. So its slot is still the original's. */
  restored: flag.optional(),
  /** The position of a commit of the publisher that is passed over. */
  skip: text.optional(),
});
export type Subscription = Infer<typeof subscriptionRecord>;

export const subscriptionErrorRecord = z.object({
  code: text,
  message: text,
  /** The subscription's, when it failed. */
  revision: number.optional(),
  /** Of the commit that cannot be applied. */
  position: text.optional(),
});

export const subscriptionStatusRecord = z.object({
  state: z.enum(['copying', 'streaming', 'waiting', 'stopped']),
  /** Since when, in milliseconds from 1970, it may have lacked something that the publisher had. */
  behindSince: number.optional(),
  pinnedBytes: number.optional(),
  error: subscriptionErrorRecord.optional(),
});
export type SubscriptionStatus = Infer<typeof subscriptionStatusRecord>;

/** A stretch of PostgreSQL's log, with the last commit that some publications have in it. */
export const logSpanRecord = z.object({
  from: text,
  /** Without it, the span goes up to the subscription's position. */
  to: text.optional(),
  publications: z.array(text),
  last: z.object({ lsn: text, time: text }).optional(),
});
export type LogSpan = Infer<typeof logSpanRecord>;

/** What tells the PostgreSQL that has been followed from a restored copy of it, and from another server. */
export const historyRecord = z.object({
  system: text,
  version: number,
  timeline: number.optional(),
  /** The id of a late transaction there. */
  xid: number.optional(),
  /** From the last commit that was read up to the position: a span for each set of publications since. */
  read: z.array(logSpanRecord),
  /** From the position up to each first copy that is ahead of it. */
  copied: z.array(logSpanRecord),
  /** The `publisher` that was found to lack something that had been read. It is never followed again. */
  lostAt: text.optional(),
});
export type History = Infer<typeof historyRecord>;

/** How far a subscription has come. It changes with each commit, so it is no part of the catalog. */
export const progressRecord = z.object({
  position: text,
  /** By the publisher's id: the first copies that have been made, and the position that each shows. */
  copies: byNumber(z.object({ revision: number, position: text })),
  history: historyRecord.optional(),
  /** Only with create_tables, which has no `tables` or `targets`. */
  mirror: mirrorRecord.optional(),
  status: subscriptionStatusRecord,
});
export type Progress = Infer<typeof progressRecord>;

/** What a subscriber has applied. A first copy from PostgreSQL leaves the position as it was. */
export type Applied = Pick<Progress, 'position' | 'copies'>;

/** Sets some of a subscription's progress, if it is still at the revision, and has applied just what `from` says. */
export const progressActionRecord = z.object({
  kind: z.literal('progress'),
  subscription: objectId,
  revision: number.optional(),
  from: progressRecord.pick({ position: true, copies: true }).optional(),
  progress: progressRecord.partial(),
});
export type ProgressAction = Infer<typeof progressActionRecord>;
