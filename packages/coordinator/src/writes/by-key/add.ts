import type { StoredTable } from '@colonnade/catalog';
import type { Chunk, Field } from '@colonnade/kernel';
import type { WriteContext } from '../../session/contexts.ts';
import { addNumbered, numberRows } from '../add-written.ts';
import { type Written, writeStaged } from '../store.ts';
import type { Rows } from './change.ts';
import { lotsOf, stageRows } from './convert.ts';

/** Rows that have been written. They join the transaction together, so that a run of lots has its keys checked once. */
export class NewRows {
  readonly #context: WriteContext;
  readonly #written = { update: new Map<number, Written>(), insert: new Map<number, Written>() };

  constructor(context: WriteContext) {
    this.#context = context;
  }

  async write(
    rows: Rows,
    cause: 'insert' | 'update',
    write: (lot: readonly Chunk[]) => Promise<Written[]>,
  ): Promise<void> {
    const byTable = this.#written[cause];
    for await (const lot of lotsOf(this.#context, rows)) {
      for (const written of await write(lot)) {
        // At once, so that of two rows with one key, the later has the higher id.
        const { table, segments } = await numberRows(this.#context, written);
        byTable.set(table.id, { table, segments: [...(byTable.get(table.id)?.segments ?? []), ...segments] });
      }
    }
  }

  async add(): Promise<void> {
    for (const cause of ['update', 'insert'] as const) {
      for (const written of this.#written[cause].values()) await addNumbered(this.#context, written, { cause });
      this.#written[cause].clear();
    }
  }
}

export async function writeRows(
  context: WriteContext,
  table: StoredTable,
  fields: readonly Field[],
  chunks: readonly Chunk[],
): Promise<Written[]> {
  if (chunks.length === 0) return [];
  return writeStaged(context, table, await stageRows(context, table, fields, chunks));
}
