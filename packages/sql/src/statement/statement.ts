import type { ConnectionCommand } from './connection.ts';
import type { CubeStatement } from './cubes.ts';
import type { ForeignStatement } from './foreign.ts';
import type { HistoryStatement } from './history.ts';
import type { TableName } from './names.ts';
import type { SelectStatement, SetConfigStatement, WriteStatement, WritesInWith } from './queries.ts';
import type { ReplicationStatement } from './replication.ts';
import type { RoleStatement } from './roles.ts';
import type { TableStatement } from './tables.ts';
import type { ViewStatement } from './views.ts';

export interface TransactionModes {
  readonly readOnly?: boolean;
  readonly isolation?: 'readCommitted' | 'repeatableRead';
}

/** A feature that brings its own reader adds its statement to this interface, by `declare module`. */
export interface AddedStatements {
  readonly empty: { readonly kind: 'empty' };
}

export type Statement =
  | { readonly kind: 'connection'; readonly name: string; readonly command: ConnectionCommand }
  | AddedStatements[keyof AddedStatements]
  | ForeignStatement
  | CubeStatement
  | HistoryStatement
  | SelectStatement
  | SetConfigStatement
  | WriteStatement
  | WritesInWith
  | ReplicationStatement
  | {
      readonly kind: 'truncate';
      readonly tables: readonly TableName[];
      readonly restartIdentity: boolean;
      readonly cascade: boolean;
    }
  | {
      readonly kind: 'explain';
      readonly statement: SelectStatement | WriteStatement | WritesInWith;
      readonly analyze: boolean;
      readonly verbose: boolean;
      readonly format: 'text' | 'json';
    }
  | TableStatement
  | ViewStatement
  | {
      readonly kind: 'createSchema';
      /** Without one, it is its owner's. */
      readonly name: string | undefined;
      readonly owner?: string;
      readonly ifNotExists: boolean;
      /** The text of each statement within it. */
      readonly elements?: readonly string[] | undefined;
    }
  | {
      readonly kind: 'dropSchema';
      readonly names: readonly string[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    }
  | RoleStatement
  /** SET SCHEMA sets `search_path`, SET ROLE `role`, SET TIME ZONE `timezone`. No values is RESET; `all` resets all. */
  | { readonly kind: 'set'; readonly name: string; readonly values: readonly string[]; readonly local?: boolean }
  | { readonly kind: 'show'; readonly name: string }
  | ({ readonly kind: 'begin' } & TransactionModes)
  /** SET SESSION CHARACTERISTICS AS TRANSACTION */
  | ({ readonly kind: 'setDefaultModes' } & TransactionModes)
  | ({ readonly kind: 'setTransaction' } & TransactionModes)
  | { readonly kind: 'savepoint' | 'release' | 'rollbackTo'; readonly name: string }
  | { readonly kind: 'commit' | 'rollback'; readonly chain?: boolean }
  /** CANCEL QUERY 'id' */
  | { readonly kind: 'cancel'; readonly query: string };
