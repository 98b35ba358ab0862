import {
  type Catalog,
  type ClusterState,
  childrenOf,
  dataOf,
  dependentsOf,
  familyOf,
  hasSegments,
  isPartitioned,
  keysTo,
  type Listed,
  labelOfObject,
  OBJECT_IDS,
  type PartitionedTable,
  partsOf,
  put,
  sequencesOwnedBy,
  type Table,
  tablesIn,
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
      if (spansToMake(state, table, now).length + this.#droppable(state, table, now).length === 0) continue;
      await transactions.autocommit((transaction) => this.#tend(transaction, table.id, now), signal).catch(setBack);
    }
  }

  async #tend(transaction: Transaction, id: number, now: bigint): Promise<void> {
    const table = transaction.state.tables.get(id);
    if (!table || !isPartitioned(table)) return;
    transaction.add(dropActions(transaction.state, this.#droppable(transaction.state, table, now)));
    for (const span of spansToMake(transaction.state, table, now)) {
      const partition = partitionFor(transaction.state, table, span, await this.#counters.take(OBJECT_IDS));
      transaction.add([put('tables', table), put('tables', partition)]);
    }
  }

  /** One that another object depends on is left, as DROP TABLE would leave it. */
  #droppable(catalog: Catalog, table: PartitionedTable, now: bigint): Table[] {
    return expiredPartitions(catalog, table, now).flatMap((partition) => {
      const family = familyOf(catalog, partition);
      const [user] = family
        .flatMap((table) => [...cubesOn(catalog, table.id), ...keysTo(catalog, table).map(({ child }) => child)])
        .map(({ name }) => `"${name}"`)
        .concat(dependentsOutside(catalog, family).map(labelOfObject));
      if (!user) return family;
      const message = `partition "${partition.name}" is past its retention, but ${user} depends on it`;
      this.#context.setBack(new ColonnadeError('2BP01', message));
      return [];
    });
  }
}

/**
 * None while a dump may be attaching the table's partitions, which it has made as empty tables. One of ours would stand in
 * the way of one of those, whose rows would then be restored outside the table. An insert still makes what it needs.
 */
function spansToMake(state: ClusterState, table: PartitionedTable, now: bigint): ReturnType<typeof dueSpans> {
  const due = dueSpans(state, table, now);
  if (due.length === 0 || childrenOf(state, table.id).length === 0) return [];
  const names = ({ columns }: Table): string => JSON.stringify(columns.map(({ name }) => name).sort());
  const awaitsAttach = (other: Table): boolean =>
    other.name.startsWith(`${table.name}_`) &&
    hasSegments(other) &&
    !other.partition &&
    names(other) === names(table) &&
    dataOf(state, other.id).segments.length === 0;
  return tablesIn(state, [table.schema]).some(awaitsAttach) ? [] : due;
}

/** The objects that need one of the tables or their sequences, and would not go with them. */
function dependentsOutside(catalog: Catalog, tables: readonly Table[]): Listed[] {
  const ids = tables.flatMap((table) => [table, ...sequencesOwnedBy(catalog, table.id)]).map(({ id }) => id);
  const dependents = dependentsOf(catalog, ids);
  const parts = partsOf(dependents, new Set(ids));
  return dependents.filter((listed) => !parts.includes(listed));
}

function cubesOn({ cubes }: Catalog, id: number): { readonly name: string }[] {
  return [...cubes.values()].filter((cube) => cube.kind === 'data' && cube.tables.some(({ table }) => table === id));
}
