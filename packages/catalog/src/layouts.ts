import { z } from 'zod';
import { type Infer, number } from './records/fields.ts';

/** Also the most shards that there can be. */
export const SLOT_COUNT = 1024;

export const layoutRecord = z.object({
  id: number,
  /** The shard of each hash slot. */
  slots: z.array(number),
});
export type Layout = Infer<typeof layoutRecord>;

/** An even layout over these shards, in which a slot has left its shard in `before` only if it had to. */
export function extendLayout(before: Layout | undefined, shards: readonly number[]): Layout {
  const share = (at: number): number => Math.ceil((SLOT_COUNT - at) / shards.length);
  const room = new Map(shards.map((shard, at) => [shard, share(at)]));
  const takes = (shard: number): boolean => {
    const left = room.get(shard) ?? 0;
    room.set(shard, Math.max(0, left - 1));
    return left > 0;
  };
  const kept = Array.from({ length: SLOT_COUNT }, (_, slot) => before?.slots[slot]).map((shard) =>
    shard !== undefined && takes(shard) ? shard : undefined,
  );
  return { id: (before?.id ?? 0) + 1, slots: kept.map((shard) => shard ?? (shards.find(takes) as number)) };
}

export function shardsOf(layout: Layout): number[] {
  return [...new Set(layout.slots)].sort((a, b) => a - b);
}
