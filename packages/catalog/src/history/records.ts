// What is stored of the past. Each time is in microseconds since 1970, and no two commits have the same.
import { z } from 'zod';
import { listedRecord } from '../listed.ts';
import { flag, type Infer, number, text } from '../records/fields.ts';
import { progressRecord } from '../replication/subscriptions.ts';
import { rowSetRecord, segmentRecord } from '../segments.ts';
import { sequencePositionRecord } from '../sequences/sequence.ts';
import { tableColumnRecord } from '../tables.ts';

/** What a commit did to the rows of one table. The ids stop where it emptied the table, and a new table has none. */
export const rowChangeRecord = z.object({
  table: number,
  added: rowSetRecord.optional(),
  deleted: rowSetRecord.optional(),
  emptied: flag.optional(),
  /** How many rows came and went besides those whose ids are here. */
  moreAdded: number.optional(),
  moreDeleted: number.optional(),
  /** The ids of the loads that it took, and of those that it forgot. */
  loads: z.array(text).optional(),
  forgottenLoads: z.array(text).optional(),
});
export type RowChange = Infer<typeof rowChangeRecord>;

/** An object as it was before a commit. Without `was`, the commit made it. */
export const formerObjectRecord = z.object({
  id: number,
  was: listedRecord.optional(),
  position: sequencePositionRecord.optional(),
  dropped: flag.optional(),
});
export type FormerObject = Infer<typeof formerObjectRecord>;

export const formerProgressRecord = z.object({ subscription: number, was: progressRecord.optional() });
export type FormerProgress = Infer<typeof formerProgressRecord>;

/** All that it takes to undo a commit, but for the rows themselves. */
export const pastCommitRecord = z.object({
  version: number,
  at: number,
  user: text.optional(),
  rows: z.array(rowChangeRecord),
  objects: z.array(formerObjectRecord).optional(),
  progress: z.array(formerProgressRecord).optional(),
});
export type PastCommit = Infer<typeof pastCommitRecord>;

/** Commits that have left memory, with the times of the first and the last. It is kept and copied as a mirror's segment is. */
export const journalFileRecord = segmentRecord.extend({ from: number, to: number, level: number });
export type JournalFile = Infer<typeof journalFileRecord>;

export const keptSegmentRecord = segmentRecord.extend({
  /** No moment from this one on has any of its rows. */
  until: number,
  /** It has only rows that were deleted, and that a rewrite has taken out of the table's segments. */
  purged: flag.optional(),
});
export type KeptSegment = Infer<typeof keptSegmentRecord>;

/**
 * A stretch of a table's life, which ends when it is truncated, written anew or dropped. Each row that it has had is in
 * exactly one segment: one of these or, while the era lasts, one of the table's.
 */
export const eraRecord = z.object({
  table: number,
  database: number,
  /** Its database's period of history in milliseconds, for when that has been destroyed. */
  period: number,
  endedAt: number.optional(),
  segments: z.array(keptSegmentRecord),
  /** Rewrites go on writing these. */
  droppedColumns: z.array(z.object({ column: tableColumnRecord, until: number })),
});
export type Era = Infer<typeof eraRecord>;

export const keptHistoryRecord = z.object({
  /** The time of the last commit. */
  at: number,
  /** No earlier moment can be read. */
  since: number,
  /** Likewise, by the id of a database or a table. */
  limits: z.array(z.object({ of: number, since: number })),
  /** The version of the last commit that erased history. The log is trimmed past it as soon as it may be. */
  erased: number,
  /** Both oldest first. The commits follow those of the files. */
  journal: z.array(journalFileRecord),
  recent: z.array(pastCommitRecord),
  eras: z.array(eraRecord),
});
export type KeptHistory = Infer<typeof keptHistoryRecord>;

export const historyActionRecord = z.discriminatedUnion('kind', [
  /** Gives up the moments before a time, or before this commit, of a database, a table or else the whole cluster. */
  z.object({ kind: z.literal('forget'), of: number.optional(), before: number.optional(), erases: flag.optional() }),
  /** The file takes the place of other files, or else of the oldest of the recent commits. */
  z.object({ kind: z.literal('archive'), file: journalFileRecord, replaced: z.array(text) }),
  /** `added` has all the rows of `removed`, in the era of a table that ended then. */
  z.object({
    kind: z.literal('mergeKept'),
    of: number,
    endedAt: number.optional(),
    removed: z.array(text),
    added: z.array(keptSegmentRecord),
  }),
  /** Only in a checkpoint. Its lists add to those of the last, and so do the segments of an era that `continues`. */
  z.object({ kind: z.literal('history'), part: keptHistoryRecord.partial(), continues: flag.optional() }),
]);
export type HistoryAction = Infer<typeof historyActionRecord>;
