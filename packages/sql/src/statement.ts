import type { Privilege, SqlType } from '@colonnade/catalog';
import type { InsertStmt, Node, SelectStmt } from 'libpg-query';

export interface TableName {
  readonly database?: string | undefined;
  readonly schema?: string | undefined;
  readonly name: string;
  readonly position?: number | undefined;
}

export interface ColumnDefinition {
  readonly name: string;
  readonly type: SqlType;
  readonly notNull: boolean;
}

/** A part of PostgreSQL's parse tree that only the binder reads, with the text that its positions refer to. */
export interface Unbound<Tree> {
  readonly tree: Tree;
  readonly text: string;
}

export type PartitionDefinition = { readonly nulls: boolean } & (
  | { readonly kind: 'range'; readonly from?: Unbound<Node>; readonly to?: Unbound<Node> }
  | { readonly kind: 'values'; readonly values: readonly Unbound<Node>[] }
  /** FOR NULL VALUES */
  | { readonly kind: 'nulls' }
);

export type TableDefinition =
  | {
      readonly kind: 'stored';
      readonly shard?: 'all' | number;
      readonly shardKey: readonly string[];
      readonly sortKey: readonly string[];
    }
  | { readonly kind: 'remote'; readonly url: string; readonly user?: string; readonly password?: string }
  | { readonly kind: 'merge'; readonly partitionBy?: { readonly kind: 'range' | 'values'; readonly column: string } }
  | { readonly kind: 'replica' };

/** What CREATE and ALTER say about a user or role. What is not said is absent. */
export interface RoleOptions {
  readonly password?: string | null;
  readonly login?: boolean;
  /** SUPERUSER */
  readonly admin?: boolean;
  readonly fullName?: string;
  readonly defaultSchema?: string;
  readonly defaultRole?: string;
}

export type GrantTarget =
  | { readonly kind: 'tables'; readonly names: readonly TableName[] }
  | { readonly kind: 'schemas' | 'allTables'; readonly schemas: readonly string[] }
  /** ALTER DEFAULT PRIVILEGES … ON TABLES. No schemas means all of them, and no creators the current role. */
  | { readonly kind: 'futureTables'; readonly schemas: readonly string[]; readonly creators: readonly string[] };

export interface SelectStatement {
  readonly kind: 'select';
  readonly query: Unbound<SelectStmt>;
}

export interface InsertStatement {
  readonly kind: 'insert';
  readonly table: TableName;
  readonly insert: Unbound<InsertStmt>;
}

export type Statement =
  | { readonly kind: 'empty' }
  | SelectStatement
  | InsertStatement
  | {
      readonly kind: 'explain';
      readonly statement: SelectStatement | InsertStatement;
      readonly analyze: boolean;
      readonly verbose: boolean;
      readonly format: 'text' | 'json';
    }
  | {
      readonly kind: 'createTable';
      readonly table: TableName;
      readonly ifNotExists: boolean;
      readonly columns: readonly ColumnDefinition[];
      readonly definition: TableDefinition;
    }
  | {
      readonly kind: 'createView';
      readonly table: TableName;
      readonly replace: boolean;
      readonly columnNames: readonly string[];
      /** The text of the query alone. */
      readonly sql: string;
    }
  | {
      readonly kind: 'dropTable';
      readonly view: boolean;
      readonly tables: readonly TableName[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    }
  /** ALTER TABLE parent ADD, SET or DROP TABLE member */
  | {
      readonly kind: 'alterMember';
      readonly action: 'add' | 'set' | 'drop';
      readonly parent: TableName;
      readonly member: TableName;
      readonly partition?: PartitionDefinition;
    }
  | { readonly kind: 'createSchema'; readonly name: string; readonly owner?: string; readonly ifNotExists: boolean }
  | {
      readonly kind: 'dropSchema';
      readonly names: readonly string[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    }
  /** CREATE USER has `login: true` unless it says otherwise. */
  | { readonly kind: 'createRole'; readonly name: string; readonly options: RoleOptions }
  /** With no name, the current user. */
  | { readonly kind: 'alterRole'; readonly name?: string; readonly rename?: string; readonly options: RoleOptions }
  | { readonly kind: 'dropRole'; readonly names: readonly string[]; readonly ifExists: boolean }
  /** The grantee `public` is everyone. */
  | {
      readonly kind: 'grant';
      readonly revoke: boolean;
      readonly privileges: 'all' | readonly Privilege[];
      readonly target: GrantTarget;
      readonly grantees: readonly string[];
    }
  | {
      readonly kind: 'grantRole';
      readonly revoke: boolean;
      readonly roles: readonly string[];
      readonly grantees: readonly string[];
    }
  /** SET SCHEMA sets `search_path`, SET ROLE `role`, SET TIME ZONE `timezone`. No values is RESET; `all` resets all. */
  | { readonly kind: 'set'; readonly name: string; readonly values: readonly string[] }
  | { readonly kind: 'show'; readonly name: string }
  | { readonly kind: 'begin'; readonly readOnly: boolean; readonly isolation?: 'readCommitted' | 'repeatableRead' }
  | { readonly kind: 'commit' | 'rollback' }
  /** CANCEL QUERY 'id' */
  | { readonly kind: 'cancel'; readonly query: string };
