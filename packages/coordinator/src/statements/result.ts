import type { Statement } from '@colonnade/sql';

export type StatementOf<Kind extends Statement['kind']> = Statement & { readonly kind: Kind };

export interface Result {
  /** PostgreSQL's command tag. */
  readonly tag: string;
  readonly rowCount?: number;
  /** A small result of one text column. */
  readonly text?: { readonly name: string; readonly lines: readonly string[] };
}
