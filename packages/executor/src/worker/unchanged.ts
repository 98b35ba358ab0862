import { diskReads, type Input } from '@colonnade/kernel';

export interface ScannedInput extends Input {
  /** Throws if a file is no longer as it was verified. It takes what `MappedFile.isIntact` does. */
  readonly checkUnchanged?: (reads?: number) => Promise<void>;
  /** How many files that looks at. One by default. */
  readonly files?: number;
}

/** A check looks at every file, so over many files several batches share one. */
const FILES_PER_BATCH = 32;
const MOST_HELD = 16;

/**
 * Gives no batch until its files have been found unchanged, and fails if they are not, in place of whatever error that
 * may have caused. To doubt the disk costs more, and is done for the first batch, which may be all that is wanted, and
 * at the end.
 */
export async function* unchanged<Rows>(
  inputs: readonly ScannedInput[],
  compute: () => AsyncIterable<Rows> | Iterable<Rows>,
): AsyncGenerator<Rows> {
  const checked = inputs.filter((input) => input.checkUnchanged);
  if (checked.length === 0) return yield* compute();
  const check = async (reads?: number): Promise<void> => {
    for (const input of checked) await input.checkUnchanged?.(reads);
  };
  const files = checked.reduce((sum, input) => sum + (input.files ?? 1), 0);
  const held: Rows[] = [];
  let batches = 0;
  try {
    for await (const batch of compute()) {
      held.push(batch);
      const first = batches++ === 0;
      if (!first && held.length < Math.min(files / FILES_PER_BATCH, MOST_HELD)) continue;
      await check(first ? diskReads() : undefined);
      yield* held.splice(0);
    }
  } finally {
    await check(diskReads());
  }
  yield* held;
}
