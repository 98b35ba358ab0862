// A file of the journal: a summary of its commits, and then the commits in blocks (docs/formats.md).
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import {
  changesIn,
  changesRecord,
  Format,
  type Infer,
  netChanges,
  type PastCommit,
  pastCommitRecord,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { z } from 'zod';
import { lineRecord, linesOf, rolledUp } from './listing.ts';

const LENGTH_BYTES = 4;

export const JOURNAL_SUMMARY = new Format(
  1,
  z.object({
    changes: changesRecord,
    /** The commits that changed definitions, without their rows. */
    definitions: z.array(pastCommitRecord),
    lines: z.array(lineRecord),
    blocks: z.array(z.object({ from: z.number(), to: z.number(), bytes: z.number() })),
  }),
);
export type JournalSummary = Infer<typeof JOURNAL_SUMMARY.schema>;

/** Each commit's version and time count from those of the one before. Its objects are in the summary. */
export const JOURNAL_BLOCK = new Format(1, z.object({ commits: z.array(pastCommitRecord) }));

const nameOf = (): string => 'a file of the journal';

export function encodeJournal(commits: readonly PastCommit[]): Buffer {
  const steps = commits.map(({ objects: _, ...commit }, index) => {
    const { version = 0, at = 0 } = commits[index - 1] ?? {};
    return { ...commit, version: commit.version - version, at: commit.at - at };
  });
  const block = deflateRawSync(JOURNAL_BLOCK.encode({ commits: steps }));
  const summary = {
    changes: netChanges(commits.map(changesIn)),
    definitions: definitionsIn(commits),
    lines: rolledUp(commits.flatMap(linesOf)),
    blocks: [{ from: present(commits[0]).at, to: present(commits.at(-1)).at, bytes: block.length }],
  };
  return assemble(summary, [block]);
}

export function definitionsIn(commits: readonly PastCommit[]): PastCommit[] {
  return commits.flatMap(({ version, at, objects }) => (objects ? { version, at, objects, rows: [] } : []));
}

/** They come oldest first. Their blocks are copied as they are. */
export function mergeJournals(files: readonly Buffer[]): Buffer {
  const summaries = files.map(summaryOf);
  const summary = {
    changes: netChanges(summaries.map(({ changes }) => changes)),
    definitions: summaries.flatMap(({ definitions }) => definitions),
    lines: rolledUp(summaries.flatMap(({ lines }) => lines)),
    blocks: summaries.flatMap(({ blocks }) => blocks),
  };
  return assemble(
    summary,
    files.map((file) => file.subarray(endOfSummary(file))),
  );
}

export function summaryOf(file: Buffer): JournalSummary {
  return JOURNAL_SUMMARY.decode(nameOf, inflateRawSync(file.subarray(LENGTH_BYTES, endOfSummary(file))).toString());
}

/** The commits that are later than a moment, a block at a time. */
export function* commitsAfter(file: Buffer, { blocks }: JournalSummary, moment: number): Generator<PastCommit[]> {
  let end = endOfSummary(file);
  for (const { to, bytes } of blocks) {
    end += bytes;
    if (to <= moment) continue;
    const { commits } = JOURNAL_BLOCK.decode(nameOf, inflateRawSync(file.subarray(end - bytes, end)).toString());
    let [version, at] = [0, 0];
    yield commits.flatMap((step) => {
      [version, at] = [version + step.version, at + step.at];
      return at > moment ? { ...step, version, at } : [];
    });
  }
}

function assemble(summary: JournalSummary, blocks: readonly Buffer[]): Buffer {
  const packed = deflateRawSync(JOURNAL_SUMMARY.encode(summary));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(packed.length);
  return Buffer.concat([length, packed, ...blocks]);
}

const endOfSummary = (file: Buffer): number => LENGTH_BYTES + file.readUInt32LE(0);
