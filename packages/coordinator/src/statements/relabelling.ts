// RENAME, SET SCHEMA and OWNER TO have one form for most kinds of object.
import { present } from '@colonnade/protocol';
import { type Body, type Readers, roleMeant, type Statement } from '@colonnade/sql';

export interface Relabelling {
  readonly kind: 'rename' | 'setSchema' | 'setOwner';
  readonly to: string;
}

type Read = (
  type: string | undefined,
  object: Body<'RenameStmt'>['object'],
  change: () => Relabelling,
) => Statement | undefined;

/** `read` gives nothing for another feature's type of object. */
export function relabellingReaders(read: Read): Readers {
  return {
    RenameStmt: (tree) => read(tree.renameType, tree.object, () => ({ kind: 'rename', to: present(tree.newname) })),
    AlterObjectSchemaStmt: (tree) =>
      read(tree.objectType, tree.object, () => ({ kind: 'setSchema', to: present(tree.newschema) })),
    AlterOwnerStmt: (tree) =>
      read(tree.objectType, tree.object, () => ({ kind: 'setOwner', to: roleMeant(present(tree.newowner)) })),
  };
}
