import { present } from '@colonnade/protocol';
import { type Body, bodiesOf, bodyIf, type Readers, readStatement, type Statement } from '@colonnade/sql';

type Node = NonNullable<Body<'PrepareStmt'>['query']>;

export interface PrepareStatement {
  readonly kind: 'prepare';
  readonly name: string;
  readonly types: readonly Body<'TypeName'>[];
  /** It is read later, when the readers of all features are at hand. */
  readonly tree: Node;
  readonly text: string;
}

export interface ExecuteStatement {
  readonly kind: 'execute';
  readonly name: string;
  readonly args: readonly Node[];
  readonly text: string;
  /** The EXPLAIN or CREATE TABLE AS that it is part of, with an empty query in its place. */
  readonly within?: Statement;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly prepare: PrepareStatement;
    readonly execute: ExecuteStatement;
    /** With no name, it is for all. */
    readonly deallocate: { readonly kind: 'deallocate'; readonly name: string | undefined };
  }
}

export const PREPARE: Readers = {
  PrepareStmt: ({ name, argtypes, query }, text) => ({
    kind: 'prepare',
    name: present(name),
    types: bodiesOf(argtypes, 'TypeName'),
    tree: present(query),
    text,
  }),
};

export const DEALLOCATE: Readers = { DeallocateStmt: ({ name }) => ({ kind: 'deallocate', name }) };

function readExecute({ name, params = [] }: Body<'ExecuteStmt'>, text: string): ExecuteStatement {
  return { kind: 'execute', name: present(name), args: params, text };
}

function readWithin(query: Node | undefined, outer: Node, text: string): ExecuteStatement | undefined {
  const inner = bodyIf(query, 'ExecuteStmt');
  return inner && { ...readExecute(inner, text), within: readStatement(outer, text, []) };
}

const query: Node = { SelectStmt: {} };

export const EXECUTE: Readers = {
  ExecuteStmt: readExecute,
  ExplainStmt: (tree, text) => readWithin(tree.query, { ExplainStmt: { ...tree, query } }, text),
  CreateTableAsStmt: (tree, text) => readWithin(tree.query, { CreateTableAsStmt: { ...tree, query } }, text),
};
