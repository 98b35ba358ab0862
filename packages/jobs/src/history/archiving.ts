import type { Action, JournalFile, KeptHistory, PastCommit } from '@colonnade/catalog';
import { type RewriteContext, readWhole, storeEverywhere } from '@colonnade/executor';
import { encodeJournal, mergeJournals } from '@colonnade/log';
import { present } from '@colonnade/protocol';
import type { UpkeepContext } from '../upkeep-context.ts';

/** A file is due when the recent commits weigh so much. A small one weighs 1, which is about 100 bytes. */
const DUE_WEIGHT = 1000;
const BLOCK_COMMITS = 2000;
const MERGED_AT_ONCE = 16;
const TOP_LEVEL = 2;
const MOST_MERGED_BYTES = 8 * 2 ** 20;

/** Moves commits from every node's memory into the journal's files, and merges those so that they stay few. */
export class Archiving {
  readonly #context: UpkeepContext;

  constructor(context: UpkeepContext) {
    this.#context = context;
  }

  /** Gives true if there may be more to do at once. */
  async run(): Promise<boolean> {
    const { leader, transactions, worker, signal } = this.#context;
    const { history } = leader.latest;
    if (!isDue(history) && filesToMerge(history).length === 0) return false;
    return transactions.autocommit(async (transaction) => {
      const { state, startedAt } = transaction;
      const context = { state, worker, startedAt, signal };
      const files = filesToMerge(state.history);
      if (isDue(state.history)) transaction.add([await archive(context, state.history.recent.slice(0, BLOCK_COMMITS))]);
      if (files.length > 0) transaction.add([await merge(context, files)]);
      return transaction.actions.length > 0;
    }, signal);
  }
}

function isDue({ recent }: KeptHistory): boolean {
  return recent.length >= DUE_WEIGHT || recent.reduce((sum, commit) => sum + weightOf(commit), 0) >= DUE_WEIGHT;
}

function weightOf({ rows, objects = [], progress = [] }: PastCommit): number {
  const sizes = rows.map(({ deleted = [], forgottenLoads = [] }) =>
    deleted.reduce<number>(
      (sum, piece) => sum + (typeof piece === 'string' ? piece.length : 4),
      40 * forgottenLoads.length,
    ),
  );
  return (
    Math.max(1, rows.length) +
    4 * (objects.length + progress.length) +
    Math.floor(sizes.reduce((a, b) => a + b, 0) / 100)
  );
}

/** The first that follow each other, and are of one level. */
function filesToMerge({ journal }: KeptHistory): readonly JournalFile[] {
  for (const [first, { level }] of journal.entries()) {
    const files = level < TOP_LEVEL ? journal.slice(first, first + MERGED_AT_ONCE) : [];
    const fits = files.reduce((sum, { bytes }) => sum + bytes, 0) <= MOST_MERGED_BYTES;
    if (files.length === MERGED_AT_ONCE && fits && files.every((file) => file.level === level)) return files;
  }
  return [];
}

async function archive(context: RewriteContext, commits: readonly PastCommit[]): Promise<Action> {
  const stored = await storeEverywhere(context, encodeJournal(commits));
  const span = { from: present(commits[0]).at, to: present(commits.at(-1)).at };
  return { kind: 'archive', file: { ...stored, ...span, rows: commits.length, level: 0 }, replaced: [] };
}

async function merge(context: RewriteContext, files: readonly JournalFile[]): Promise<Action> {
  const stored = await storeEverywhere(
    context,
    mergeJournals(await Promise.all(files.map((file) => readWhole(context, file)))),
  );
  const [first, rows] = [present(files[0]), files.reduce((sum, file) => sum + file.rows, 0)];
  const file = { ...stored, from: first.from, to: present(files.at(-1)).to, rows, level: first.level + 1 };
  return { kind: 'archive', file, replaced: files.map(({ id }) => id) };
}
