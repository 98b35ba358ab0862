import type { ForeignTable, RemoteTable, Table } from '@colonnade/catalog';
import type { Column, Expression } from './expression.ts';

/** What a union is pruned by, and takes to be true of a member's every row. */
export interface MemberBounds {
  readonly parent: string;
  readonly constraint: Expression;
  /** By the id of each of the table's columns, what the constraint calls it. */
  readonly constrained: ReadonlyMap<number, Column>;
}

/** Another server's table, as a member of unions. Nothing keeps its rows within their bounds, so a read looks. */
export type BoundedTable = (RemoteTable | ForeignTable) & { readonly bounded: readonly MemberBounds[] };

export function isBounded(table: Table): table is BoundedTable {
  return 'bounded' in table;
}
