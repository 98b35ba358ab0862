import type { SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { native, type Slice, type SortKey } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import { sliceOf, withHeader } from './batch.ts';
import { typeCode } from './native-types.ts';

interface Cursor extends Slice {
  readonly stream: AsyncIterator<Batch>;
}

/** Merges streams that are each sorted by the keys. It holds one batch of each, and ends them all when it ends. */
export async function* mergeSorted(
  streams: readonly AsyncIterable<Batch>[],
  types: readonly SqlType[],
  keys: readonly SortKey[],
): AsyncGenerator<Batch> {
  const iterators = streams.map((stream) => stream[Symbol.asyncIterator]());
  const refill = async (cursor: Cursor): Promise<Cursor[]> => {
    if (cursor.start < cursor.end) return [cursor];
    const next = await cursor.stream.next();
    return next.done ? [] : refill({ ...sliceOf(next.value, types), stream: cursor.stream });
  };
  try {
    let cursors: Cursor[] = iterators.map((stream) => ({ stream, columns: [], start: 0, end: 0 }));
    for (;;) {
      cursors = (await Promise.all(cursors.map(refill))).flat();
      if (cursors.length === 0) return;
      const merged = native((addon) => addon.merge(types.map(typeCode), cursors, keys));
      cursors = cursors.map((cursor, index) => ({ ...cursor, start: present(merged.starts[index]) }));
      yield withHeader(merged);
    }
  } finally {
    // Not awaited: after one stream fails, another may be waiting for a batch until this error cancels the query.
    void Promise.allSettled(iterators.map((stream) => stream.return?.()));
  }
}
