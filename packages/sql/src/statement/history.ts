import type { Node } from 'libpg-query';
import type { TableName } from './names.ts';

export type HistoryStatement =
  | {
      readonly kind: 'clone';
      readonly table: TableName;
      readonly ifNotExists: boolean;
      readonly source: TableName;
      readonly asOf: { readonly tree: Node; readonly text: string } | undefined;
    }
  | {
      readonly kind: 'undrop';
      readonly what: 'table' | 'schema' | 'database';
      readonly name: TableName;
      readonly as: string | undefined;
    };
