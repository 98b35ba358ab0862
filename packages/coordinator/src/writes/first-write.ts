import { type ClusterState, childrenOf, dataOf, isPartitioned, isWritable, type Table } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { DefinitionContext, NameContext, WriteContext } from '../session/contexts.ts';
import { remakePartition } from './make-partitions.ts';
import type { Written } from './store.ts';

/** The segments that were written of a stream, for each attempt to commit them. A stream cannot be read twice. */
export class FirstWrite {
  readonly #written: readonly Written[];
  readonly #target: Table;
  readonly #state: ClusterState;
  /** The ids of the tables that the attempt made. */
  readonly #made: ReadonlySet<number>;

  constructor({ state, transaction }: DefinitionContext, target: Table, written: readonly Written[]) {
    this.#written = written;
    this.#target = target;
    this.#state = state;
    this.#made = new Set(transaction.created);
  }

  /** Each with its table as it is in this attempt. Throws if that may not take the same rows. */
  async writtenIn(context: WriteContext, target: Table): Promise<readonly Written[]> {
    if (context.state === this.#state) return this.#written;
    const sameTarget = this.#made.has(this.#target.id)
      ? context.transaction.created.includes(target.id)
      : target.id === this.#target.id;
    if (!sameTarget || !this.#isAlike(context, this.#target, target)) throw changed(target);
    const written: Written[] = [];
    for (const { table: old, segments } of this.#written) {
      const table = old.id === this.#target.id ? target : await this.#find(context, old);
      if (!isWritable(table) || isPartitioned(table) || !this.#isAlike(context, old, table)) throw changed(target);
      written.push({ table, segments });
    }
    return written;
  }

  /** A partition that the first attempt made has been made by a rival since, or is made again. */
  async #find(context: WriteContext, old: Table): Promise<Table | undefined> {
    if (!this.#made.has(old.id)) return context.state.tables.get(old.id);
    const parent = context.state.tables.get(old.parents?.[0] ?? 0);
    if (!parent || !isPartitioned(parent)) return undefined;
    await remakePartition(context, parent, old);
    const bounds = JSON.stringify(old.partition);
    return childrenOf(context.state, parent.id).find(({ partition }) => JSON.stringify(partition) === bounds);
  }

  #isAlike({ state }: NameContext, old: Table, table: Table): boolean {
    const sameRules =
      this.#made.has(old.id) || dataOf(this.#state, old.id).constrainedAt === dataOf(state, table.id).constrainedAt;
    return sameRules && shapeOf(old) === shapeOf(table);
  }
}

function shapeOf(table: Table): string {
  const kept = isWritable(table) && [{ ...table.placement, layout: undefined }, table.sortKey, table.checks];
  return JSON.stringify([table.columns, kept]);
}

function changed(table: Table): ColonnadeError {
  return new ColonnadeError('40000', `table "${table.name}" was changed during the insert, and nothing was inserted`);
}
