import { type Segment, tailSize } from '@colonnade/catalog';
import { groupBy } from '@colonnade/protocol';
import pMap from 'p-map';
import { groupOf } from './compaction.ts';
import { rewrite } from './rewrite.ts';
import type { UpkeepContext } from './upkeep-context.ts';

/** A shard's part of a tail is flushed when it has so many segments or bytes, or has waited so long. */
const DUE = { segments: 64, bytes: 128 * 2 ** 10, milliseconds: 1000 };
const RETRY_MS = 2000;
const AT_ONCE = 8;

/** Makes files of inline segments. It is apart from compaction, so that no long merge holds it up. */
export class TailFlush {
  readonly #context: UpkeepContext;
  /** By table and group: when its tail was first seen, and when a flush of it last failed. */
  #waiting = new Map<string, { readonly since: number; failedAt?: number }>();

  constructor(context: UpkeepContext) {
    this.#context = context;
  }

  async run(): Promise<void> {
    const now = Date.now();
    const before = this.#waiting;
    const due: { key: string; table: number; group: string }[] = [];
    this.#waiting = new Map();
    for (const [table, { segments }] of this.#context.leader.latest.data) {
      if (tailSize(segments).segments === 0) continue;
      for (const [group, tail] of groupBy(inlineOf(segments), groupOf)) {
        const key = `${table}.${group}`;
        const waiting = before.get(key) ?? { since: now };
        this.#waiting.set(key, waiting);
        const isLarge = tail.length >= DUE.segments || tailSize(tail).bytes >= DUE.bytes;
        const isOld = now - waiting.since >= DUE.milliseconds;
        if ((isLarge || isOld) && now - (waiting.failedAt ?? -Infinity) >= RETRY_MS) due.push({ key, table, group });
      }
    }
    await pMap(due, ({ key, table, group }) => this.#flush(key, table, group), { concurrency: AT_ONCE });
  }

  async #flush(key: string, table: number, group: string): Promise<void> {
    try {
      await rewrite(this.#context, table, (all) => inlineOf(all).filter((segment) => groupOf(segment) === group));
      this.#waiting.delete(key);
    } catch (error) {
      this.#waiting.set(key, { since: 0, failedAt: Date.now() });
      this.#context.setBack(error);
    }
  }
}

function inlineOf(segments: readonly Segment[]): Segment[] {
  return segments.filter(({ inline }) => inline);
}
