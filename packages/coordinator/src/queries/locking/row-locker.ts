import { type RowSet, RowSetBuilder, runsOf } from '@colonnade/catalog';
import { integersOf } from '@colonnade/kernel';
import { present, takingTurns } from '@colonnade/protocol';
import { ROW_MODES, ROWS } from '@colonnade/transaction';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { lockInTable } from '../../session/take-lock.ts';

const MODES = Object.values(ROW_MODES);
export const [WAITS, SKIPS] = [0, 1];

/** One locked item of FROM. `table` and `id` are the positions of their columns in the stage. */
export interface Origin {
  readonly strength: number;
  readonly wait: number;
  readonly table: number;
  readonly id: number;
}

/** For each origin, its tables and its ids, row by row. */
export type Ids = { readonly tables: Float64Array; readonly ids: Float64Array }[];

/** Locks the stored rows that staged rows came from. */
export class RowLocker {
  readonly #context: ReadContext;
  readonly #origins: readonly Origin[];
  /** For each origin, whether a row has been found to be free. Ids are unique in the cluster. */
  readonly #free: Map<number, boolean>[];
  readonly #busy: RowSet[];

  constructor(context: ReadContext, origins: readonly Origin[]) {
    this.#context = context;
    this.#origins = origins;
    this.#free = origins.map(() => new Map());
    this.#busy = origins.map(() => []);
  }

  async lockAll(rows: Stage): Promise<void> {
    const columns = await this.idsIn(rows);
    for (const at of this.#origins.keys()) await this.#lock(at, columns, present(columns[at]).ids.keys());
  }

  /** Goes through the rows until it has locked as many as are wanted. Gives where it stopped, and the places that it skipped. */
  async lockFree(rows: Stage, wanted: number): Promise<{ skipped: number[]; end: number }> {
    const columns = await this.idsIn(rows);
    const skipped: number[] = [];
    let end = 0;
    while (end < rows.rows && end - skipped.length < wanted) {
      const isBusy = this.#busy.map(membership);
      let tried: number[] = [];
      for (; end < rows.rows && end - skipped.length < wanted; end++) {
        const isTaken = columns.some(({ ids }, at) => {
          const id = ids[end] as number;
          return !(this.#free[at]?.get(id) ?? !isBusy[at]?.(id));
        });
        (isTaken ? skipped : tried).push(end);
      }
      for (const [at, { ids }] of columns.entries()) {
        await this.#lock(at, columns, tried);
        const isFree = (place: number): boolean => this.#free[at]?.get(ids[place] as number) !== false;
        for (const place of tried) if (!isFree(place)) skipped.push(place);
        tried = tried.filter(isFree);
      }
    }
    return { skipped, end };
  }

  async #lock(at: number, columns: Ids, places: Iterable<number>): Promise<void> {
    const [{ strength, wait }, { tables, ids }, free] = [this.#origins[at], columns[at], this.#free[at]] as [
      Origin,
      Ids[number],
      Map<number, boolean>,
    ];
    const builders = new Map<number, RowSetBuilder>();
    for (const place of places) {
      const [table, id] = [tables[place] as number, ids[place] as number];
      if (id < 0 || free.has(id)) continue;
      if (!builders.has(table)) builders.set(table, new RowSetBuilder());
      builders.get(table)?.add(id);
    }
    for (const [table, builder] of [...builders].sort(([a], [b]) => a - b)) {
      const part = { type: ROWS, ids: builder.build(), skips: wait === SKIPS };
      await lockInTable(this.#context, { table, mode: 'RowShareLock', implicit: true });
      const lock = { table, part, mode: present(MODES[strength]), waits: wait === WAITS };
      const grant = await lockInTable(this.#context, lock);
      if (!grant || !part.skips) continue;
      const isGranted = membership(grant.ids);
      for (const [start, end] of runsOf(part.ids)) for (let id = start; id < end; id++) free.set(id, isGranted(id));
      this.#busy[at] = grant.busy;
    }
  }

  async idsIn({ batches, types, rows }: Stage): Promise<Ids> {
    const pause = takingTurns(this.#context.signal);
    const columns = this.#origins.map(() => ({ tables: new Float64Array(rows), ids: new Float64Array(rows) }));
    let place = 0;
    for (const batch of batches) {
      for (const [at, { table, id }] of this.#origins.entries()) {
        columns[at]?.tables.set(integersOf(batch, types, table), place);
        columns[at]?.ids.set(integersOf(batch, types, id), place);
      }
      place += batch.rows;
      await pause();
    }
    return columns;
  }
}

/** The ids of the stored rows, by their tables' ids. */
export function byTable(columns: Ids): Map<number, RowSet> {
  const builders = new Map<number, RowSetBuilder>();
  for (const { tables, ids } of columns) {
    for (const [place, id] of ids.entries()) {
      if (id < 0) continue;
      const table = tables[place] as number;
      if (!builders.has(table)) builders.set(table, new RowSetBuilder());
      builders.get(table)?.add(id);
    }
  }
  return new Map([...builders].map(([table, builder]) => [table, builder.build()]));
}

export function membership(set: RowSet): (id: number) => boolean {
  const edges = [...runsOf(set)].flat();
  return (id) => {
    let [low, high] = [0, edges.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((edges[middle] as number) <= id) low = middle + 1;
      else high = middle;
    }
    return low % 2 === 1;
  };
}
