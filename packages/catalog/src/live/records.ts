// What a live view has stored, and which rows of its tables that stands for. Rows never change and keep their ids through
// every rewrite, so sets of ids say it exactly.
import { z } from 'zod';
import { type Infer, number, text } from '../records/fields.ts';
import { sqlTypeRecord } from '../records/sql-type.ts';
import { rowSetRecord } from '../segments.ts';

/** Some rows of one table. They only ever become fewer. */
export const coverPartRecord = z.object({
  id: text,
  /** Not every id is a row's. */
  rows: rowSetRecord,
  /** The version at which one of them was last deleted. */
  changedAt: number,
  /** The view's rows that were computed from them, at which version, and from how many. */
  stored: z
    .object({
      rows: rowSetRecord,
      at: number,
      from: number,
      /** For groups over a join: how many rows that gave. */
      joined: number.optional(),
    })
    .optional(),
});
export type CoverPart = Infer<typeof coverPartRecord>;

/** Each row of the table is in `fresh` or in a part, and no id is in two of those. */
export const coveredTableRecord = z.object({ table: number, fresh: rowSetRecord, parts: z.array(coverPartRecord) });
export type CoveredTable = Infer<typeof coveredTableRecord>;

export const coverRecord = z.object({
  /** Names what is computed. Stored rows serve only a query that has been bound to the same. */
  signature: text,
  /** Of the stored rows. Their ids count from 1. */
  columns: z.array(z.object({ name: text, type: sqlTypeRecord })),
  /** Which input of the view's join is divided into parts. Each part is joined to the whole of the `others`. */
  divided: number,
  others: z.array(number),
  /** The version at which one of those was last written. */
  changedAt: number,
  tables: z.array(coveredTableRecord),
});
export type Cover = Infer<typeof coverRecord>;

/** None of these conflicts with anything. One that has come too late does nothing. */
export const coverActionRecord = z.discriminatedUnion('kind', [
  /** Begins again, or with no cover ends. The view loses its stored rows. */
  z.object({ kind: z.literal('cover'), view: number, cover: coverRecord.optional() }),
  /** Makes a part of the fresh rows of each of these tables, and lets go of any other table. */
  z.object({ kind: z.literal('sealParts'), view: number, tables: z.array(number) }),
  /** `added` has all the rows that `replaced` had at some version. Ids that belong elsewhere are taken out of it. */
  z.object({
    kind: z.literal('replaceParts'),
    view: number,
    of: number,
    replaced: z.array(text),
    added: z.array(coverPartRecord.pick({ rows: true, stored: true })),
  }),
  /** Only in a checkpoint. Its tables add to those of the last. */
  z.object({ kind: z.literal('restoreCover'), view: number, cover: coverRecord }),
]);
export type CoverAction = Infer<typeof coverActionRecord>;
