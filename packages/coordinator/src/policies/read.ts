import type { RowPolicy } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Body,
  ExpressionTexts,
  granteeNames,
  itemsOf,
  type Readers,
  stringsOf,
  type TableName,
  tableNameOf,
  tableNameOfParts,
} from '@colonnade/sql';

export interface PolicyName {
  readonly name: string;
  readonly table: TableName;
}

/** What is not said is absent. */
export interface PolicyClauses {
  readonly roles?: readonly string[] | undefined;
  readonly using?: string | undefined;
  readonly check?: string | undefined;
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly createPolicy: { readonly kind: 'createPolicy' } & PolicyName &
      PolicyClauses &
      Pick<RowPolicy, 'command' | 'restrictive'>;
    readonly alterPolicy: { readonly kind: 'alterPolicy'; readonly rename?: string } & PolicyName & PolicyClauses;
    readonly dropPolicy: { readonly kind: 'dropPolicy'; readonly ifExists: boolean } & PolicyName;
    readonly commentOnPolicy: { readonly kind: 'commentOnPolicy'; readonly text: string } & PolicyName;
  }
}

function definition(tree: Body<'AlterPolicyStmt'>, text: string): PolicyName & PolicyClauses {
  const conditions = new ExpressionTexts(text).groups();
  return {
    name: present(tree.policy_name),
    table: tableNameOf(tree.table, text),
    roles: tree.roles && granteeNames(tree.roles),
    using: tree.qual && conditions[0],
    check: tree.with_check && conditions.at(-1),
  };
}

function nameIn(node: Body<'CommentStmt'>['object']): PolicyName {
  const parts = stringsOf(itemsOf(node));
  return { name: present(parts.at(-1)), table: tableNameOfParts(parts.slice(0, -1)) };
}

export const POLICY_READERS: Readers = {
  CreatePolicyStmt: (tree, text) => ({
    kind: 'createPolicy',
    ...definition(tree, text),
    command: tree.cmd_name as RowPolicy['command'],
    restrictive: !tree.permissive,
  }),
  AlterPolicyStmt: (tree, text) => ({ kind: 'alterPolicy', ...definition(tree, text) }),
  RenameStmt: ({ renameType, relation, subname = '', newname = '' }, text) =>
    renameType === 'OBJECT_POLICY'
      ? { kind: 'alterPolicy', name: subname, table: tableNameOf(relation, text), rename: newname }
      : undefined,
  DropStmt: ({ removeType, objects, missing_ok: ifExists = false }) =>
    removeType === 'OBJECT_POLICY' ? { kind: 'dropPolicy', ...nameIn(objects?.[0]), ifExists } : undefined,
  CommentStmt: ({ objtype, object, comment: text = '' }) =>
    objtype === 'OBJECT_POLICY' ? { kind: 'commentOnPolicy', ...nameIn(object), text } : undefined,
};
