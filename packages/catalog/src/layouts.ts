export const SLOT_COUNT = 1024;

export interface Layout {
  readonly id: number;
  /** The shard of each slot. */
  readonly slots: readonly number[];
}

export function evenLayout(id: number, shards: readonly number[]): Layout {
  return { id, slots: Array.from({ length: SLOT_COUNT }, (_, slot) => shards[slot % shards.length] as number) };
}

export function shardsOf(layout: Layout): number[] {
  return [...new Set(layout.slots)].sort((a, b) => a - b);
}
