// Each start of a node is an incarnation. A directory that is moved still has the last one, and an old copy does not.
import { randomUUID } from 'node:crypto';
import { toColonnadeError } from '@colonnade/protocol';
import { z } from 'zod';
import { JsonFile } from './json-file.ts';
import type { NodeDirectory } from './node-directory.ts';

export const LINEAGE_FILE = new JsonFile(1, z.object({ ids: z.array(z.string()) }), { checksummed: true });
/** A log that has lost its last entries names an earlier one. */
const KEPT = 20;

/** The incarnations that this directory has had, oldest first. Without them it can start only where it was. */
export function readLineage(directory: NodeDirectory): string[] {
  return LINEAGE_FILE.readIfSound(directory.file('lineage'))?.ids ?? [];
}

/** On a full disk the node goes on as its last incarnation, so that it can still be read. */
export function beginIncarnation(directory: NodeDirectory): string[] {
  const earlier = readLineage(directory);
  const ids = [...earlier, randomUUID()];
  try {
    LINEAGE_FILE.write(directory.file('lineage'), { ids });
    return ids;
  } catch (error) {
    if (earlier.length > 0 && toColonnadeError(error).code === '53100') return earlier;
    throw error;
  }
}

/** For when the cluster has admitted the last. */
export function shortenLineage(directory: NodeDirectory, ids: readonly string[]): void {
  if (ids.length > 2 * KEPT) LINEAGE_FILE.write(directory.file('lineage'), { ids: ids.slice(-KEPT) });
}
