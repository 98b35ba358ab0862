import type { DeleteStmt, InsertStmt, MergeStmt, Node, SelectStmt, UpdateStmt } from 'libpg-query';
import type { TableName } from './names.ts';

/** A part of PostgreSQL's parse tree that only the binder reads, with the text that its positions refer to. */
export interface Unbound<Tree> {
  readonly tree: Tree;
  readonly text: string;
}

export interface SelectStatement {
  readonly kind: 'select';
  readonly query: Unbound<SelectStmt>;
}

export interface SetConfigStatement {
  readonly kind: 'setConfig';
  /** Each has some of the select list, with NULL at the positions of `calls`, and then the arguments of those. */
  readonly steps: readonly { readonly query: Unbound<SelectStmt>; readonly calls: readonly number[] }[];
}

export interface InsertStatement {
  readonly kind: 'insert';
  readonly table: TableName;
  readonly insert: Unbound<InsertStmt>;
}

export interface UpdateStatement {
  readonly kind: 'update';
  readonly table: TableName;
  readonly update: Unbound<UpdateStmt>;
}

export interface DeleteStatement {
  readonly kind: 'delete';
  readonly table: TableName;
  readonly delete: Unbound<DeleteStmt>;
}

export interface MergeStatement {
  readonly kind: 'merge';
  readonly table: TableName;
  readonly merge: Unbound<MergeStmt>;
}

export type WriteStatement = InsertStatement | UpdateStatement | DeleteStatement | MergeStatement;

/** A query or a write whose WITH has a write in it. */
export interface WritesInWith {
  readonly kind: 'writesInWith';
  readonly whole: Unbound<Node>;
}
