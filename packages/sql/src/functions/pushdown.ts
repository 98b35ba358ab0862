// Which foreign servers compute a function exactly as we do. One that does not say so is never sent to them.
import type { Call } from '../plan/expression.ts';

/** The ways of writing a call for ClickHouse that depend on its operands, or on the server's version. */
export type ClickHouseForm =
  | 'junction'
  | 'comparison'
  | 'membership'
  | 'coalesce'
  | 'case'
  | 'cast'
  | 'cast in zone'
  | 'arithmetic'
  | 'division'
  | 'like'
  | 'truncation'
  | 'field';

export interface Pushdown {
  /** It is sent as to a remote cluster. With `collated`, its text arguments are put under COLLATE "C". `unicode` needs "C.utf8". */
  readonly postgres?: 'same' | 'since 14' | 'collated' | 'unicode' | undefined;
  /** The template, where PostgreSQL needs another than a remote cluster does. */
  readonly postgresSql?: (call: Call) => string | undefined;
  /** A form, or a template. It must never fail: older versions evaluate every branch of a CASE. */
  readonly clickhouse?: ClickHouseForm | `${string}$${string}` | undefined;
}

export interface AggregatePushdown {
  /** `retyped` names one of PostgreSQL's that gives the same value, perhaps as another type. */
  readonly postgres?: 'same' | { readonly retyped: string } | undefined;
  readonly clickhouse?: 'count' | 'sum' | 'min' | 'max' | undefined;
}

/** Says it of each of these, apart from what one says for itself. */
export function pushed<Entry>(pushdown: NoInfer<Partial<Entry>>, entries: readonly Entry[]): Entry[] {
  return entries.map((entry) => ({ ...pushdown, ...entry }));
}
