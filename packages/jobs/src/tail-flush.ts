import { type Segment, tailSize } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import pMap from 'p-map';
import { groupOf } from './compaction.ts';
import { rewrite } from './rewrite.ts';
import type { UpkeepContext } from './upkeep-context.ts';

/** A shard's part of a tail is flushed when it has so many segments or bytes, has stopped growing, or has waited so long. */
const DUE = { segments: 64, bytes: 128 * 2 ** 10, quietMs: 1000, oldMs: 10_000 };
const RETRY_MS = 2000;
const AT_ONCE = 8;
/** A flush costs as much as many commits, so short tails take turns, however many tables have one. */
const SHORT_TAILS_A_ROUND = 2;

interface Due {
  readonly key: string;
  readonly table: number;
  readonly group: string;
  readonly since: number;
}

interface Waiting {
  readonly since: number;
  /** Its last segment, and when that was first seen. */
  newest?: { readonly id: string; readonly at: number };
  readonly failedAt?: number;
}

/** Makes files of inline segments. It is apart from compaction, so that no long merge holds it up. */
export class TailFlush {
  readonly #context: UpkeepContext;
  /** By table and group. */
  #waiting = new Map<string, Waiting>();

  constructor(context: UpkeepContext) {
    this.#context = context;
  }

  async run(): Promise<void> {
    const now = Date.now();
    const before = this.#waiting;
    const [large, old]: [Due[], Due[]] = [[], []];
    this.#waiting = new Map();
    for (const [table, { segments }] of this.#context.leader.latest.data) {
      if (tailSize(segments).segments === 0) continue;
      for (const [group, tail] of groupBy(inlineOf(segments), groupOf)) {
        const key = `${table}.${group}`;
        const waiting: Waiting = before.get(key) ?? { since: now };
        this.#waiting.set(key, waiting);
        const { id } = present(tail.at(-1));
        if (waiting.newest?.id !== id) waiting.newest = { id, at: now };
        const { since, newest, failedAt = -Infinity } = waiting;
        if (now - failedAt < RETRY_MS) continue;
        if (tail.length >= DUE.segments || tailSize(tail).bytes >= DUE.bytes) large.push({ key, table, group, since });
        else if (now - newest.at >= DUE.quietMs || now - since >= DUE.oldMs) old.push({ key, table, group, since });
      }
    }
    const oldest = old.sort((a, b) => a.since - b.since).slice(0, SHORT_TAILS_A_ROUND);
    await pMap([...large, ...oldest], (due) => this.#flush(due), { concurrency: AT_ONCE });
  }

  async #flush({ key, table, group }: Due): Promise<void> {
    try {
      await rewrite(this.#context, table, (all) => inlineOf(all).filter((segment) => groupOf(segment) === group));
      this.#waiting.delete(key);
    } catch (error) {
      this.#waiting.set(key, { since: Date.now(), failedAt: Date.now() });
      this.#context.setBack(error);
    }
  }
}

function inlineOf(segments: readonly Segment[]): Segment[] {
  return segments.filter(({ inline }) => inline);
}
