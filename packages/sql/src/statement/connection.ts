import type { TableName } from './names.ts';
import type { SelectStatement } from './queries.ts';

export interface CopyOptions {
  readonly binary: boolean;
  readonly csv: boolean;
  readonly header: boolean;
  readonly delimiter: string;
  readonly quote: string;
  readonly escape: string;
  readonly null: string;
  readonly forceQuote: 'all' | readonly string[];
  readonly forceNotNull: 'all' | readonly string[];
  readonly forceNull: 'all' | readonly string[];
}

/** What a connection of the PostgreSQL protocol carries out itself. No columns, or no name, means all. */
export type ConnectionCommand =
  | {
      readonly kind: 'copyFrom';
      readonly table: TableName;
      readonly columns: readonly string[];
      readonly options: CopyOptions;
    }
  | { readonly kind: 'copyTo'; readonly query: SelectStatement; readonly options: CopyOptions }
  | {
      readonly kind: 'declare';
      readonly cursor: string;
      readonly query: SelectStatement;
      readonly binary: boolean;
      readonly hold: boolean;
      readonly scroll: boolean;
    }
  | {
      readonly kind: 'fetch';
      readonly cursor: string;
      /** A negative count goes backward, or with `absolute` counts from the end. */
      readonly direction: 'forward' | 'absolute' | 'relative';
      readonly count: number;
      readonly move: boolean;
    }
  | { readonly kind: 'close'; readonly cursor: string | undefined }
  | { readonly kind: 'discard' };
