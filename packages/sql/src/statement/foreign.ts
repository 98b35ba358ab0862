// The statements about servers, user mappings and foreign tables, but for CREATE FOREIGN TABLE, which is a `createTable`.

import type { SqlType } from '@colonnade/catalog';
import type { DefinedName, TableName } from './names.ts';
import type { SelectStatement } from './queries.ts';
import type { OptionChange, TableChange } from './tables.ts';

export type MappedRole = { readonly kind: 'public' | 'current' } | { readonly kind: 'named'; readonly name: string };

export type ForeignTableChange =
  | TableChange
  | { readonly kind: 'options'; readonly column?: string; readonly options: readonly OptionChange[] }
  | { readonly kind: 'setType'; readonly name: string; readonly type: SqlType; readonly typeName?: DefinedName };

export type ForeignStatement =
  | {
      readonly kind: 'copyToServer';
      readonly query: SelectStatement;
      readonly server: string;
      readonly path: string;
      readonly format: 'parquet' | 'csv';
      readonly partitionBy: readonly string[];
    }
  | { readonly kind: 'createExtension'; readonly name: string; readonly schema?: string | undefined }
  | {
      readonly kind: 'createServer';
      readonly name: string;
      readonly wrapper: string;
      readonly options: readonly OptionChange[];
      readonly ifNotExists: boolean;
    }
  | {
      readonly kind: 'alterServer';
      readonly name: string;
      readonly rename?: string;
      readonly options: readonly OptionChange[];
    }
  | {
      readonly kind: 'dropServer';
      readonly names: readonly string[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    }
  | {
      readonly kind: 'userMapping';
      readonly action: 'create' | 'alter' | 'drop';
      readonly role: MappedRole;
      readonly server: string;
      readonly options: readonly OptionChange[];
      /** IF NOT EXISTS, or IF EXISTS. */
      readonly lenient: boolean;
    }
  | {
      readonly kind: 'alterForeignTable';
      readonly table: TableName;
      readonly ifExists: boolean;
      readonly changes: readonly ForeignTableChange[];
    }
  | {
      readonly kind: 'dropForeignTable';
      readonly tables: readonly TableName[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    }
  | {
      readonly kind: 'importSchema';
      readonly server: string;
      readonly remoteSchema: string;
      readonly schema: string;
      /** LIMIT TO these tables, or else all EXCEPT them. */
      readonly limitTo: boolean;
      readonly tables: readonly string[];
    };
