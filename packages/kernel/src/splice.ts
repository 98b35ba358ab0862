import { BIGINT, type SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { native } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import { sliceOf, withHeader } from './batch.ts';
import type { Chunk } from './chunk.ts';
import type { KernelQuery } from './kernel.ts';
import { typeCode } from './native-types.ts';

export interface Splice {
  readonly types: readonly SqlType[];
  /** For each of `types`, its position in the given chunks, or nothing if it is computed. A key must be computed. */
  readonly sources: readonly (number | undefined)[];
  readonly partition: KernelQuery['partition'];
}

/**
 * Makes whole rows, in batches by part, off the event loop. `computed` has the computed columns in order, and then each
 * row's place among the rows of `given`, from 0. All are in the plain encoding.
 */
export async function spliceRows(
  { types, sources, partition }: Splice,
  given: readonly Chunk[],
  computed: Batch,
): Promise<(Batch & { part: number })[]> {
  const givenAt = [...types.keys()].filter((at) => sources[at] !== undefined);
  const computedAt = [...types.keys()].filter((at) => sources[at] === undefined);
  const batches = await native((addon) =>
    addon.splice({
      types: types.map(typeCode),
      givenAt,
      computedAt,
      given: given.map(({ rows, columns }) => ({
        columns: givenAt.map((at) => present(columns[present(sources[at])])),
        start: 0,
        end: rows,
      })),
      computed: [sliceOf(computed, [...computedAt.map((at) => present(types[at])), BIGINT])],
      keys: partition?.keys.map((key) => computedAt.indexOf(key)) ?? [],
      parts: partition?.slots ?? [],
    }),
  );
  return batches.map((batch) => ({ ...withHeader(batch), part: batch.part }));
}
