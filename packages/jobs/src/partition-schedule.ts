import {
  type Catalog,
  childrenOf,
  familyOf,
  isPartitioned,
  keysTo,
  OBJECT_IDS,
  type PartitionedTable,
  put,
  type Table,
  usersOf,
} from '@colonnade/catalog';
import { dropActions, dueSpans, expiredPartitions, partitionFor } from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import { Counters, type Transaction } from '@colonnade/transaction';
import type { UpkeepContext } from './upkeep-context.ts';

/** Makes the partitions that `partition_interval` has due, and drops those that `retention` has done with. */
export class PartitionSchedule {
  readonly #context: UpkeepContext;
  readonly #counters: Counters;

  constructor(context: UpkeepContext) {
    this.#context = context;
    this.#counters = new Counters(context.transactions);
  }

  async run(): Promise<void> {
    const { leader, transactions, signal, setBack } = this.#context;
    const state = await leader.head();
    const now = BigInt(Date.now()) * 1000n;
    for (const table of [...state.tables.values()].filter(isPartitioned)) {
      // A dump that is being restored has yet to attach the table's partitions.
      if (childrenOf(state, table.id).length === 0) continue;
      if (dueSpans(state, table, now).length + this.#droppable(state, table, now).length === 0) continue;
      await transactions.autocommit((transaction) => this.#tend(transaction, table.id, now), signal).catch(setBack);
    }
  }

  async #tend(transaction: Transaction, id: number, now: bigint): Promise<void> {
    const table = transaction.state.tables.get(id);
    if (!table || !isPartitioned(table)) return;
    transaction.add(dropActions(transaction.state, this.#droppable(transaction.state, table, now)));
    for (const span of dueSpans(transaction.state, table, now)) {
      const partition = partitionFor(transaction.state, table, span, await this.#counters.take(OBJECT_IDS));
      transaction.add([put('tables', table), put('tables', partition)]);
    }
  }

  /** One that a view, a merge table, a cube or a foreign key depends on is left, as DROP TABLE would leave it. */
  #droppable(catalog: Catalog, table: PartitionedTable, now: bigint): Table[] {
    return expiredPartitions(catalog, table, now).flatMap((partition) => {
      const family = familyOf(catalog, partition);
      const [user] = family.flatMap((table) => [
        ...usersOf(catalog, table.id),
        ...cubesOn(catalog, table.id),
        ...keysTo(catalog, table).map(({ child }) => child),
      ]);
      if (!user) return family;
      const message = `partition "${partition.name}" is past its retention, but "${user.name}" depends on it`;
      this.#context.setBack(new ColonnadeError('2BP01', message));
      return [];
    });
  }
}

function cubesOn({ cubes }: Catalog, id: number): { readonly name: string }[] {
  return [...cubes.values()].filter((cube) => cube.kind === 'data' && cube.tables.some(({ table }) => table === id));
}
