import {
  boundsOneValue,
  type Partition,
  type PartitionKey,
  partitionPartsOf,
  type Share,
  type SqlType,
  type Table,
  valueOfPart,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { and, not } from '../../functions/index.ts';
import type { Expression } from '../../plan/expression.ts';
import type { BindContext } from '../context.ts';
import { compared, partitionConstraint } from './bounds.ts';
import type { ColumnNamed } from './checks.ts';
import { type HashShare, hashesOverlap, hashFinder } from './hash-partitions.ts';
import { PartitionMap } from './partition-map.ts';
import { type RowRange, rangesOverlap, rowsFinder, withinRows } from './row-ranges.ts';
import { bindKeyPart } from './row-values.ts';

export type PartitionedBy = Pick<Table, 'columns'> & { readonly partitionBy: PartitionKey };

/** The values of a row that choose its partition. */
export function bindPartitionKey(table: PartitionedBy, columnNamed: ColumnNamed, context: BindContext): Expression[] {
  return partitionPartsOf(table.partitionBy).map((part) => bindKeyPart(part, table, columnNamed, context));
}

export const partitionKeyTypes = (table: PartitionedBy): SqlType[] =>
  partitionPartsOf(table.partitionBy).map((part) => valueOfPart(table, part).type);

/** How the partitions of one table share its rows, whatever the kind of its key. */
export class Partitioning {
  readonly #table: PartitionedBy;
  readonly #shares: readonly Share[];
  #map: PartitionMap | undefined;

  constructor(table: PartitionedBy, shares: readonly Share[]) {
    this.#table = table;
    this.#shares = shares;
  }

  /** For a range or a list of one value. */
  get map(): PartitionMap {
    this.#map ??= new PartitionMap(
      this.#shares as (Partition | 'default')[],
      present(partitionKeyTypes(this.#table)[0]),
    );
    return this.#map;
  }

  /** The position of the partition that takes a key, or NO_PARTITION. */
  finder(keys: readonly Expression[]): Expression {
    if (this.#table.partitionBy.kind === 'hash') return hashFinder(this.#shares as HashShare[], keys);
    return keys.length > 1
      ? rowsFinder(this.#shares as (RowRange | 'default')[], keys)
      : this.map.finder(present(keys[0]));
  }

  /** Whether a key belongs in the partition at this position. It is never NULL. */
  constraint(keys: readonly Expression[], position: number): Expression {
    const share = present(this.#shares[position]);
    if (boundsOneValue(share)) return partitionConstraint(present(keys[0]), share);
    if (share !== 'default')
      return share.kind === 'hash' ? compared(hashFinder([share], keys), '=', 0n) : withinRows(keys, share);
    if (keys.length === 1) return this.map.constraint(present(keys[0]), position);
    return and(this.#shares.flatMap((_, other) => (other === position ? [] : not(this.constraint(keys, other)))));
  }

  /** The position of a partition that takes some key which this one would, or NO_PARTITION. */
  overlapping(share: Share): number {
    if (share === 'default') return this.#shares.indexOf(share);
    if (boundsOneValue(share)) return this.map.overlapping(share);
    const types = partitionKeyTypes(this.#table);
    return this.#shares.findIndex(
      (other) =>
        other !== 'default' &&
        (share.kind === 'hash'
          ? hashesOverlap(share, other as HashShare)
          : rangesOverlap(share, other as RowRange, types)),
    );
  }
}
