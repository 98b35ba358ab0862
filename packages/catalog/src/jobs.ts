import { z } from 'zod';
import { type Infer, number, storedAs, text } from './records/fields.ts';

/** What an admin has asked of the cluster's shape. */
export const jobTaskRecord = z.discriminatedUnion('kind', [
  /** `placements` has a list for each new shard. */
  z.object({ kind: z.literal('add_shards'), placements: storedAs('homes', z.array(z.array(text))) }),
  z.object({ kind: z.literal('rebalance') }),
  z.object({ kind: z.literal('set_copies'), copies: number, before: number }),
  z.object({ kind: z.literal('remove_node'), node: text, replacement: text.optional() }),
]);
export type JobTask = Infer<typeof jobTaskRecord>;

export const jobRecord = z.object({
  id: number,
  task: jobTaskRecord,
  status: z.enum(['running', 'done', 'failed', 'cancelled']),
  user: text,
  /** What a request over HTTP said of itself. */
  labels: z.record(text, text),
  /** Milliseconds since 1970. */
  submittedAt: number,
  endedAt: number.optional(),
  /** What it is doing or waiting for, or how it ended. */
  message: text,
  /** The bytes that it has yet to copy, and the most that there have been. */
  remaining: number,
  total: number,
  /** Transactions from before this version may still write as the cluster was. */
  outlasts: number.optional(),
  /** The ids of the shards that it has made. */
  shards: z.array(number).optional(),
});
export type Job = Infer<typeof jobRecord>;

export function isOpen({ status }: Job): boolean {
  return status === 'running';
}
