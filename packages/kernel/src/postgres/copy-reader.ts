import { native } from '../addon.ts';
import type { Batch } from '../arrow/messages.ts';
import { withHeader } from '../batch.ts';
import type { CopyFormat } from './copy-format.ts';

const GATHERED_BYTES = 2 ** 20;

/** Splits the data of COPY FROM into batches of text columns. They are from outside: ArrowImporter must check them. */
export async function* readCopyData(
  data: AsyncIterable<Uint8Array>,
  layout: { readonly format: CopyFormat; readonly names: readonly string[]; readonly header: boolean },
): AsyncGenerator<Batch> {
  const reader = native((addon) => addon.copyReader(layout.format, layout.names, layout.header));
  // A client may send one row a message, or one byte.
  const gathered = Buffer.allocUnsafe(GATHERED_BYTES);
  let size = 0;
  function* read(last: boolean): Generator<Batch> {
    const batch = withHeader(native(() => reader(gathered.subarray(0, size), last)));
    size = 0;
    if (batch.rows > 0) yield batch;
  }
  for await (const bytes of data) {
    for (let at = 0; at < bytes.length; ) {
      const part = bytes.subarray(at, at + GATHERED_BYTES - size);
      gathered.set(part, size);
      size += part.length;
      at += part.length;
      if (size === GATHERED_BYTES) yield* read(false);
    }
  }
  yield* read(true);
}
