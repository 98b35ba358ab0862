import { ColonnadeError, present } from '@colonnade/protocol';
import { type Body, bodiesOf, bodyOf, type Readers, type TableName, writtenType } from '@colonnade/sql';
import type { Attribute, AttributeChange } from './statements.ts';

function nameOf(relation: Body<'RangeVar'> | undefined): TableName {
  const { catalogname, schemaname, relname } = present(relation);
  return { database: catalogname, schema: schemaname, name: present(relname) };
}

function attributeOf({ colname, typeName, collClause }: Body<'ColumnDef'>, text: string, name = colname): Attribute {
  return { name: present(name), ...writtenType(present(typeName), text, collClause) };
}

function changeOf({ subtype, def, name, missing_ok = false }: Body<'AlterTableCmd'>, text: string): AttributeChange {
  if (subtype === 'AT_DropColumn') return { kind: 'drop', name: present(name), ifExists: missing_ok };
  if (subtype !== 'AT_AddColumn' && subtype !== 'AT_AlterColumnType')
    throw new ColonnadeError('42601', 'a type has no such part');
  const attribute = attributeOf(bodyOf(def, 'ColumnDef'), text, name);
  return { kind: subtype === 'AT_AddColumn' ? 'add' : 'retype', attribute };
}

export const COMPOSITE_READERS: Readers = {
  CompositeTypeStmt: ({ typevar, coldeflist }, text) => ({
    kind: 'createComposite',
    name: nameOf(typevar),
    attributes: bodiesOf(coldeflist, 'ColumnDef').map((column) => attributeOf(column, text)),
  }),
  AlterTableStmt({ objtype, relation, cmds }, text) {
    if (objtype !== 'OBJECT_TYPE') return undefined;
    const changes = bodiesOf(cmds, 'AlterTableCmd').map((command) => changeOf(command, text));
    return { kind: 'alterComposite', name: nameOf(relation), changes };
  },
  RenameStmt({ renameType, relation, subname, newname }) {
    if (renameType !== 'OBJECT_ATTRIBUTE') return undefined;
    const change = { kind: 'rename', name: present(subname), to: present(newname) } as const;
    return { kind: 'alterComposite', name: nameOf(relation), changes: [change] };
  },
};
