import { dataOf, NO_ROWS, type Segment } from '@colonnade/catalog';
import { rewriteSegments } from '@colonnade/executor';
import { chooseSegments } from './choose-segments.ts';
import type { UpkeepContext } from './upkeep.ts';

/** How long a shard is left alone after its rewrite has failed. */
const RETRY_MS = 5000;

/** Merges small segments, and folds deletes into the segments that they apply to. */
export class Compaction {
  readonly #context: UpkeepContext;
  /** Lists of segments in which there is nothing to do. */
  readonly #settled = new WeakSet<readonly Segment[]>();
  readonly #failedAt = new Map<string, number>();

  constructor(context: UpkeepContext) {
    this.#context = context;
  }

  async run(): Promise<void> {
    for (const [key, at] of this.#failedAt) if (Date.now() - at > RETRY_MS) this.#failedAt.delete(key);
    for (const [table, { segments }] of (await this.#context.keeper.head()).data) {
      if (this.#settled.has(segments)) continue;
      const shards = [...new Set(segments.map(({ shard }) => shard))].filter(
        (shard) => choose(segments, shard).length > 0,
      );
      if (shards.length === 0) this.#settled.add(segments);
      await Promise.all(shards.map((shard) => this.#compact(table, shard)));
    }
  }

  async #compact(id: number, shard: number): Promise<void> {
    const { transactions, worker, signal, setBack } = this.#context;
    const key = `${id}.${shard}`;
    if (this.#failedAt.has(key)) return;
    try {
      await transactions.autocommit(async (transaction) => {
        const { state, startedAt } = transaction;
        const table = state.tables.get(id);
        const chosen = choose(dataOf(state, id).segments, shard);
        if (table?.kind !== 'stored' || chosen.length === 0) return;
        const added = await rewriteSegments({ state, worker, startedAt, signal }, table, chosen);
        const removed = chosen.map((segment) => ({ segment: segment.id, ids: segment.deleted ?? NO_ROWS }));
        transaction.add([{ kind: 'rewrite', table: id, removed, added }]);
      }, signal);
    } catch (error) {
      this.#failedAt.set(key, Date.now());
      setBack(error);
    }
  }
}

function choose(segments: readonly Segment[], shard: number): Segment[] {
  return chooseSegments(segments.filter((segment) => segment.shard === shard));
}
