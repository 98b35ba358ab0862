// Rows that a task scans while they are still being fetched. The fetching keeps only a little ahead of the scan.
import { BOOLEAN, type SqlType } from '@colonnade/catalog';
import { type Batch, chunkOf, type Kernel, type Links, Receiver, Sender } from '@colonnade/kernel';
import { wholeChunks } from './inbox.ts';
import type { ScannedInput } from './unchanged.ts';

export interface FeedContext {
  readonly kernel: Kernel;
  readonly links: Links;
  readonly self: string;
  /** No other inbox of the node has it. */
  readonly key: string;
  /** Set if the scan may run more than once. Its rows are then kept: in memory up to `allowance`, and then on disk. */
  readonly repeats: boolean;
  readonly allowance: number;
  readonly yielding: AbortSignal | undefined;
}

/** Each part is a batch, or a query for the kernel. The feed ends when `signal` aborts, as it must. */
export function feed(
  parts: AsyncIterable<Batch | string>,
  types: readonly SqlType[],
  { kernel, links, self, key, repeats, allowance, yielding }: FeedContext,
  signal: AbortSignal,
): ScannedInput {
  signal.throwIfAborted();
  const receiver = new Receiver(links, key, new Map([[0, 1]]), allowance, !repeats);
  const sender = new Sender(
    links,
    { key, fragment: 0, parts: [[{ name: self, address: '' }]], relayed: false },
    signal,
  );
  // An input with no column has one of NULLs.
  const output = types.length > 0 ? types : [BOOLEAN];
  const run = async (sql: string, inputs: readonly ScannedInput[]): Promise<void> => {
    for await (const _none of kernel.run({ sql, inputs, output, sender, yielding }, signal));
  };
  const sendAll = async (): Promise<void> => {
    for await (const part of parts) {
      if (typeof part === 'string') await run(part, []);
      else if (types.length > 0) await sender.add(part, 0);
      else await run('FROM colonnade_input(0)', [wholeChunks([], [chunkOf(part, [])])]);
    }
    await sender.finish();
  };
  let failure: { readonly error: unknown } | undefined;
  const fail = (error: unknown): void => {
    failure ??= { error };
    receiver.close();
  };
  signal.addEventListener('abort', () => fail(signal.reason));
  receiver.ended.catch(fail);
  sendAll()
    .catch(fail)
    .finally(() => sender.close());
  // A scan of a closed inbox knows only that it has been closed.
  const checkUnchanged = (): Promise<void> => (failure ? Promise.reject(failure.error) : Promise.resolve());
  return { ...receiver.input(0, types), checkUnchanged };
}
