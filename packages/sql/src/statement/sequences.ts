import type { Sequence } from '@colonnade/catalog';
import type { TableName } from './names.ts';

/** What is not said is absent. `null` is NO MINVALUE, NO MAXVALUE, a RESTART with no value, or OWNED BY NONE. */
export interface SequenceOptions {
  readonly type?: Sequence['type'];
  readonly start?: bigint;
  readonly increment?: bigint;
  readonly min?: bigint | null;
  readonly max?: bigint | null;
  readonly cache?: bigint;
  readonly cycle?: boolean;
  readonly unlogged?: boolean;
  readonly restart?: bigint | null;
  readonly ownedBy?: { readonly table: TableName; readonly column: string } | null;
  /** These two are only for an identity column. */
  readonly name?: TableName;
  readonly always?: boolean;
}

export type IdentityChange =
  | { readonly action: 'add'; readonly options: SequenceOptions }
  | { readonly action: 'set'; readonly options: SequenceOptions }
  | { readonly action: 'drop'; readonly ifExists: boolean };
