import type { Applied, SubscribedTable } from '@colonnade/catalog';
import { type ColonnadeError, present } from '@colonnade/protocol';
import { copyOf } from './first-copies.ts';
import { type Definition, definitionOf, isUnique, partialKey, unsentColumns } from './generated-columns.ts';
import type { Lookups } from './lookups.ts';
import { parseLsn } from './lsn.ts';
import type { PartitionKeys } from './partition-keys.ts';
import type { Begin, Relation, RowMessage } from './pgoutput.ts';
import { keyNames } from './row-keys.ts';

/** A table as the stream describes it, with what the publisher's catalog adds. */
export interface Followed extends Relation {
  readonly unsent: readonly string[];
  /** The catalog no longer has its key, so nothing tells whether all of that was sent. */
  readonly keyInDoubt: boolean;
  /** Why its rows cannot be updated or deleted. */
  readonly refusal: ColonnadeError | undefined;
}

interface Described {
  readonly relation: Relation;
  /** The first commit that is wanted: a first copy has those before it. */
  readonly since: bigint | undefined;
  definition?: Definition;
  followed?: Followed | undefined;
}

/** The tables that a stream has described. */
export class Relations {
  readonly #tables: readonly SubscribedTable[];
  readonly #copies: Applied['copies'];
  readonly #partitions: PartitionKeys;
  readonly #described = new Map<number, Described>();
  /** The latest description, until a change follows it. */
  #latest: Relation | undefined;

  constructor(tables: readonly SubscribedTable[], copies: Applied['copies'], partitions: PartitionKeys) {
    this.#tables = tables;
    this.#copies = copies;
    this.#partitions = partitions;
  }

  /** Comes before a description in that transaction is taken. Tables that are matched by name need no check. */
  async verify(_begin: Begin): Promise<void> {}

  /** With the values of the columns that its table's description has. */
  fitted(message: RowMessage): RowMessage {
    return message;
  }

  /** A table that has been renamed keeps its OID, and one that has been made anew its name. Neither is passed over. */
  define(relation: Relation): void {
    const table =
      this.#tables.find(({ id }) => id === relation.id) ??
      this.#tables.find(({ schema, name }) => schema === relation.schema && name === relation.name);
    const since = table && parseLsn((copyOf(table, this.#copies) ?? this.#copies[table.id])?.position ?? '0/0');
    this.#described.set(relation.id, { relation, since });
    this.#latest = relation;
  }

  /** A partition is described just before its first row, which then names the root that it is sent as. */
  noteChange(row?: RowMessage): void {
    if (row && this.#latest && this.#latest.id !== row.relation) {
      this.#partitions.note(row.relation, this.#latest);
      this.#get(row.relation).followed = undefined;
    }
    this.#latest = undefined;
  }

  /** The table, if its changes in the commit at that position are wanted. */
  wanted(id: number, commit: bigint): Relation | undefined {
    const { relation, since } = this.#get(id);
    return since !== undefined && commit >= since ? relation : undefined;
  }

  known(id: number): Followed | undefined {
    return this.#get(id).followed;
  }

  async lookUp(id: number, lookups: Lookups): Promise<Followed> {
    const described = this.#get(id);
    described.definition ??= await definitionOf(await lookups.client(), id);
    const relation = this.#partitions.identify(described.relation);
    const { definition } = described;
    const { name, columns, whole } = relation;
    const keyInDoubt = !whole && !isUnique(definition, keyNames(relation));
    const refusal = keyInDoubt ? partialKey(definition, name, columns) : undefined;
    described.followed = { ...relation, unsent: unsentColumns(definition, columns), keyInDoubt, refusal };
    return described.followed;
  }

  #get(id: number): Described {
    return present(this.#described.get(id), 'the description of a published table');
  }
}
