import type { View } from '@colonnade/catalog';
import type { TableName } from './names.ts';
import type { TableChange, TableDefinition } from './tables.ts';

/** An option that is reset is there, and undefined. */
export type ViewOptions = Pick<View, 'securityBarrier' | 'securityInvoker' | 'checkOption'>;

export type ViewChange = TableChange | { readonly kind: 'viewOptions'; readonly options: ViewOptions };

interface NewView {
  readonly table: TableName;
  readonly columnNames: readonly string[];
  /** The text of the query alone. */
  readonly sql: string;
}

export type ViewStatement =
  | (NewView & {
      readonly kind: 'createView';
      readonly replace: boolean;
      readonly temporary: boolean;
      readonly options: ViewOptions;
    })
  | (NewView & {
      readonly kind: 'createMaterializedView';
      readonly ifNotExists: boolean;
      readonly definition: TableDefinition & { readonly kind: 'stored' };
      readonly withData: boolean;
    })
  | {
      readonly kind: 'refreshView';
      readonly table: TableName;
      readonly concurrently: boolean;
      readonly withData: boolean;
    }
  | {
      readonly kind: 'alterView';
      readonly table: TableName;
      readonly materialized: boolean;
      readonly ifExists: boolean;
      readonly changes: readonly ViewChange[];
    };
