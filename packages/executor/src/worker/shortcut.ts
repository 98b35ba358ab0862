import { type Batch, type KernelQuery, pickRows, totalRows } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';

/** A task's rows, if it only looks up or totals a few, and so needs no query. */
export function shortcut({ picks, totals }: node.Task, query: KernelQuery): (Batch & { part: number })[] | undefined {
  const { inputs, output, partition } = query;
  const [input, other] = inputs;
  if (partition || inputs.some(({ incoming }) => incoming)) return undefined;
  const isLookup = picks.length > 0 && input?.tests?.length && !other;
  const batch = isLookup ? pickRows(input, picks) : totals && totalRows(inputs, totals, output);
  return batch && (batch.rows > 0 ? [{ ...batch, part: 0 }] : []);
}
