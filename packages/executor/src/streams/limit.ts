import type { SqlType } from '@colonnade/catalog';
import { type Batch, sliceBatch } from '@colonnade/kernel';

export async function* limitRows(
  batches: AsyncIterable<Batch>,
  types: readonly SqlType[],
  offset: number,
  limit: number,
): AsyncGenerator<Batch> {
  const end = offset + limit;
  let seen = 0;
  if (limit === 0) return;
  for await (const batch of batches) {
    const from = Math.max(offset - seen, 0);
    const rows = Math.min(end - seen, batch.rows) - from;
    if (rows > 0) yield rows === batch.rows ? batch : sliceBatch(batch, types, from, rows);
    seen += batch.rows;
    if (seen >= end) return;
  }
}
