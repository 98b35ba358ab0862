import {
  type Changes,
  type ClusterState,
  changesIn,
  dataOf,
  type FormerObject,
  type JournalFile,
  type KeptHistory,
  loadsAt,
  type NetChange,
  netChanges,
  type PastCommit,
  type Segment,
  segmentsAt,
  withFormerObjects,
} from '@colonnade/catalog';
import { takingTurns } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import { commitsAfter, definitionsIn, type JournalSummary, summaryOf } from './file.ts';
import { type Line, linesOf } from './listing.ts';

/** So many of the latest commits are listed one by one. */
const LISTED_SINGLY = 10_000;

/** By a file's id. Sizes are estimated from the compressed ones. */
const summaries = new LRUCache<string, JournalSummary>({ maxSize: 32 * 2 ** 20 });

/** The cluster at a moment. */
export interface Past {
  /** Its objects, sequences and subscriptions are as they were. Its `data` is the present's. */
  readonly state: ClusterState;
  /** Nothing if they have been forgotten. Check the moment against `wholeSince` first. */
  segmentsOf(table: number): readonly Segment[] | undefined;
  loadsOf(table: number): readonly string[];
}

/** Reads the commits that a state's history has, in memory and in files. */
export class Journal {
  readonly #history: KeptHistory;
  readonly #state: ClusterState;
  readonly #read: (file: JournalFile) => Promise<Buffer>;
  readonly #pause: () => Promise<void> | undefined;

  constructor(state: ClusterState, read: (file: JournalFile) => Promise<Buffer>, signal?: AbortSignal) {
    this.#state = state;
    this.#history = state.history;
    this.#read = read;
    this.#pause = takingTurns(signal);
  }

  /** The ids of the rows that each table has gained and lost since a moment. A state's own moment is `history.at`. */
  async changesAfter(moment: number): Promise<Changes> {
    const parts: Changes[] = [];
    for (const file of this.#filesAfter(moment)) {
      if (file.from > moment) parts.push((await this.#summaryOf(file)).changes);
      else for await (const commits of this.#commitsIn(file, moment)) parts.push(netChanges(commits.map(changesIn)));
    }
    return netChanges([...parts, ...this.#history.recent.filter(({ at }) => at > moment).map(changesIn)]);
  }

  /** The commits since a moment that changed definitions, oldest first. */
  async definitionsAfter(moment: number): Promise<PastCommit[]> {
    const parts: (readonly PastCommit[])[] = [];
    for (const file of this.#filesAfter(moment)) parts.push((await this.#summaryOf(file)).definitions);
    return [...parts.flat(), ...definitionsIn(this.#history.recent)].filter(({ at }) => at > moment);
  }

  async pastAt(moment: number): Promise<Past> {
    const now = this.#state;
    const objects = (await this.definitionsAfter(moment)).flatMap(
      (commit): readonly FormerObject[] => commit.objects ?? [],
    );
    const changes = await this.changesAfter(moment);
    const progress = new Map(now.progress);
    for (const { subscription, was } of changes.progress) {
      if (was) progress.set(subscription, was);
      else progress.delete(subscription);
    }
    const byTable = new Map(changes.rows.map((change) => [change.table, change]));
    const changeOf = (table: number): NetChange => byTable.get(table) ?? { table };
    return {
      state: { ...withFormerObjects(now, objects), progress },
      segmentsOf: (table) => segmentsAt(now.history, dataOf(now, table).segments, moment, changeOf(table)),
      loadsOf: (table) => loadsAt(dataOf(now, table).loads, changeOf(table)),
    };
  }

  /** Every commit since a moment is in some line. Those of the latest files have lines of their own. */
  async linesAfter(moment: number): Promise<Line[]> {
    const { recent } = this.#history;
    const parts: (readonly Line[])[] = [recent.filter(({ at }) => at > moment).flatMap(linesOf)];
    let counted = recent.length;
    for (const file of this.#filesAfter(moment).toReversed()) {
      if (counted >= LISTED_SINGLY || file.level > 1) parts.push((await this.#summaryOf(file)).lines);
      else for await (const lines of this.#singleLines(file, moment)) parts.push(lines);
      counted += file.rows;
    }
    return parts
      .flat()
      .filter(({ to }) => to > moment)
      .sort((a, b) => a.to - b.to);
  }

  async *#singleLines(file: JournalFile, moment: number): AsyncGenerator<Line[]> {
    const objects = new Map((await this.#summaryOf(file)).definitions.map((commit) => [commit.at, commit.objects]));
    for await (const commits of this.#commitsIn(file, moment))
      yield commits.flatMap((commit) => linesOf({ ...commit, objects: objects.get(commit.at) }));
  }

  async *#commitsIn(file: JournalFile, moment: number): AsyncGenerator<PastCommit[]> {
    const bytes = await this.#read(file);
    for (const commits of commitsAfter(bytes, await this.#summaryOf(file, bytes), moment)) {
      yield commits;
      await this.#pause();
    }
  }

  #filesAfter(moment: number): JournalFile[] {
    return this.#history.journal.filter(({ to }) => to > moment);
  }

  async #summaryOf(file: JournalFile, bytes?: Buffer): Promise<JournalSummary> {
    await this.#pause();
    const summary = summaries.get(file.id) ?? summaryOf(bytes ?? (await this.#read(file)));
    const blocks = summary.blocks.reduce((sum, block) => sum + block.bytes, 0);
    summaries.set(file.id, summary, { size: 8 * (file.bytes - blocks) });
    return summary;
  }
}
