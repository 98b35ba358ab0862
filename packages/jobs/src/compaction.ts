import { type Catalog, liveReplicas, type Segment } from '@colonnade/catalog';
import { chooseSegments } from './choose-segments.ts';
import { rewrite } from './rewrite.ts';
import type { UpkeepContext } from './upkeep-context.ts';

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
    const head = await this.#context.leader.head();
    for (const [table, { segments }] of head.data) {
      if (this.#settled.has(segments)) continue;
      const groups = [...new Set(segments.map(groupOf))].filter((group) => choose(head, segments, group).length > 0);
      if (groups.length === 0) this.#settled.add(segments);
      await Promise.all(groups.map((group) => this.#compact(head, table, group)));
    }
  }

  async #compact(head: Catalog, table: number, group: string): Promise<void> {
    const key = `${table}.${group}`;
    if (this.#failedAt.has(key)) return;
    try {
      await rewrite(this.#context, table, (segments) => choose(head, segments, group));
    } catch (error) {
      this.#failedAt.set(key, Date.now());
      this.#context.setBack(error);
    }
  }
}

/** Only segments of one group are merged. */
export function groupOf({ shard, layout }: Segment): string {
  return `${shard}.${layout}`;
}

function choose(catalog: Catalog, segments: readonly Segment[], group: string): Segment[] {
  return chooseSegments(
    segments.filter((segment) => groupOf(segment) === group && liveReplicas(catalog, segment).length > 0),
  );
}
