import { z } from 'zod';
import { flag, type Infer, number, text } from './records/fields.ts';

/**
 * The latest change of the cluster's secret or CA. A phase begins only once every node has done what the one before asks,
 * so any two nodes always accept each other. The log never has the new key, since the old one opens the log.
 */
export const rotationRecord = z.object({
  id: z.literal(1),
  /** Counts the rotations. */
  serial: number,
  of: z.enum(['secret', 'ca']),
  /** Nodes accept the new key too, then use it, then store nothing under the old, and then forget the old. */
  phase: z.enum(['accept', 'prepared', 'use', 'reseal', 'retire', 'done']),
  /** It is to stop at `prepared`. */
  pauses: flag,
  /** Of the new key, once the leader has made one. */
  fingerprint: text.optional(),
  /** A transaction that began at this version or before may hold something that is sealed under the old secret. */
  since: number.optional(),
  /** The log's home of this generation may have entries that are sealed under it. */
  generation: number.optional(),
});
export type Rotation = Infer<typeof rotationRecord>;
