import { present } from '@colonnade/protocol';
import {
  type Body,
  bodiesOf,
  objectName,
  type Readers,
  roleMeant,
  type Statement,
  stringsOf,
  type TableName,
  tableNameOf,
} from '@colonnade/sql';
import type { Relabelling } from '../statements/relabelling.ts';

const RELATIONS = {
  TABLE: 'table',
  VIEW: 'view',
  MATVIEW: 'materialized view',
  'FOREIGN TABLE': 'foreign table',
  SEQUENCE: 'sequence',
  INDEX: 'index',
} as const;
const OTHERS = { SCHEMA: 'schema', DATABASE: 'database', 'FOREIGN SERVER': 'server' } as const;

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly relabelRelation: {
      readonly kind: 'relabelRelation';
      /** What the statement calls it. */
      readonly keyword: (typeof RELATIONS)[keyof typeof RELATIONS];
      readonly name: TableName;
      readonly ifExists: boolean;
      readonly change: Relabelling | { readonly kind: 'renameConstraint'; readonly name: string; readonly to: string };
    };
    readonly relabel: {
      readonly kind: 'relabel';
      readonly keyword: (typeof OTHERS)[keyof typeof OTHERS];
      readonly name: string;
      readonly change: Relabelling;
    };
    readonly reassignOwned: { readonly kind: 'reassignOwned'; readonly roles: readonly string[]; readonly to: string };
    readonly dropOwned: { readonly kind: 'dropOwned'; readonly roles: readonly string[]; readonly cascade: boolean };
  }
}

type Change = (Statement & { readonly kind: 'relabelRelation' })['change'];

function ofRelation(
  type: string | undefined,
  { relation, missing_ok = false }: Pick<Body<'RenameStmt'>, 'relation' | 'missing_ok'>,
  text: string,
  change: Change,
): Statement | undefined {
  const keyword = RELATIONS[objectName(type) as keyof typeof RELATIONS];
  return (
    keyword && { kind: 'relabelRelation', keyword, name: tableNameOf(relation, text), ifExists: missing_ok, change }
  );
}

const rolesIn = (nodes: Body<'DropOwnedStmt'>['roles']): string[] => bodiesOf(nodes, 'RoleSpec').map(roleMeant);

export const OWNERSHIP_READERS: Readers = {
  RenameStmt(tree, text) {
    const { renameType, subname = '', newname: to = '' } = tree;
    if (renameType === 'OBJECT_TABCONSTRAINT')
      return ofRelation('OBJECT_TABLE', tree, text, { kind: 'renameConstraint', name: subname, to });
    if (renameType !== 'OBJECT_SCHEMA' && renameType !== 'OBJECT_DATABASE')
      return ofRelation(renameType, tree, text, { kind: 'rename', to });
    const keyword = renameType === 'OBJECT_SCHEMA' ? 'schema' : 'database';
    return { kind: 'relabel', keyword, name: subname, change: { kind: 'rename', to } };
  },
  AlterObjectSchemaStmt: (tree, text) =>
    ofRelation(tree.objectType, tree, text, { kind: 'setSchema', to: present(tree.newschema) }),
  // Beside other changes, it is read with them.
  AlterTableStmt(tree, text) {
    const [only, other] = bodiesOf(tree.cmds, 'AlterTableCmd');
    if (other || only?.subtype !== 'AT_ChangeOwner') return undefined;
    return ofRelation(tree.objtype, tree, text, { kind: 'setOwner', to: roleMeant(present(only.newowner)) });
  },
  AlterOwnerStmt({ objectType, object, newowner }) {
    const keyword = OTHERS[objectName(objectType) as keyof typeof OTHERS];
    if (!keyword) return undefined;
    const [name = ''] = stringsOf([present(object)]);
    return { kind: 'relabel', keyword, name, change: { kind: 'setOwner', to: roleMeant(present(newowner)) } };
  },
  ReassignOwnedStmt: ({ roles, newrole }) => ({
    kind: 'reassignOwned',
    roles: rolesIn(roles),
    to: roleMeant(present(newrole)),
  }),
  DropOwnedStmt: ({ roles, behavior }) => ({
    kind: 'dropOwned',
    roles: rolesIn(roles),
    cascade: behavior === 'DROP_CASCADE',
  }),
};
