import { present, unsupported } from '@colonnade/protocol';
import type { AlterTableCmd, AlterTableStmt, RenameStmt } from 'libpg-query';
import type { Statement } from '../../statement/statement.ts';
import type { TableChange } from '../../statement/tables.ts';
import { ExpressionTexts } from '../expression-text.ts';
import { tableNameOf } from '../names.ts';
import { changeName } from '../statement-names.ts';
import { bodiesOf, bodyOf, itemsOf, refuseClauses } from '../tree.ts';
import { writtenType } from '../types.ts';
import { inPasses } from './alter-passes.ts';
import { columnDefinition } from './columns.ts';
import { constraintDefinition, deferralOf } from './constraints.ts';
import { alterIndex } from './indexes.ts';
import { partitionBound } from './partitions.ts';
import { roleMeant } from './roles.ts';
import { identityOptions, sequenceOptions } from './sequence-options.ts';
import { resetOptions, storageOptions } from './storage.ts';
import { relabel } from './subscriptions.ts';
import { tuningOf } from './tuning.ts';

export function alterTable(tree: AlterTableStmt, text: string): Statement | undefined {
  if (tree.objtype === 'OBJECT_INDEX') return alterIndex(tree, text);
  if (tree.objtype !== 'OBJECT_TABLE') return undefined;
  const texts = new ExpressionTexts(text);
  const changes = inPasses(bodiesOf(tree.cmds, 'AlterTableCmd').map((command) => tableChange(command, texts)));
  return { kind: 'alterTable', table: tableNameOf(tree.relation, text), ifExists: tree.missing_ok ?? false, changes };
}

export function rename(tree: RenameStmt, text: string): Statement | undefined {
  const to = present(tree.newname);
  const replication = relabel(tree.renameType, tree.object, { kind: 'rename', to });
  if (replication) return replication;
  if (tree.renameType === 'OBJECT_ROLE') return { kind: 'alterRole', name: tree.subname, rename: to, options: {} };
  if (tree.renameType === 'OBJECT_FOREIGN_SERVER')
    return { kind: 'alterServer', name: present(bodyOf(tree.object, 'String').sval), rename: to, options: [] };
  const renamed = tree.renameType === 'OBJECT_COLUMN' && tree.relationType;
  if (renamed !== 'OBJECT_TABLE' && renamed !== 'OBJECT_FOREIGN_TABLE') return undefined;
  const change: TableChange = { kind: 'renameColumn', name: present(tree.subname), to };
  return {
    kind: renamed === 'OBJECT_TABLE' ? 'alterTable' : 'alterForeignTable',
    table: tableNameOf(tree.relation, text),
    ifExists: tree.missing_ok ?? false,
    changes: [change],
  };
}

export function tableChange(command: AlterTableCmd, texts: ExpressionTexts): TableChange {
  const tuning = tuningOf(command);
  if (tuning) return { kind: 'tune', tuning };
  const { subtype, name = '', def, behavior, newowner, missing_ok = false } = command;
  const cascade = behavior === 'DROP_CASCADE';
  switch (subtype) {
    case 'AT_AddColumn':
      return { kind: 'addColumn', ...columnDefinition(bodyOf(def, 'ColumnDef'), texts), ifNotExists: missing_ok };
    case 'AT_DropColumn':
      return { kind: 'dropColumn', name, ifExists: missing_ok, cascade };
    case 'AT_ColumnDefault':
      return { kind: 'setDefault', name, sql: def && texts.of(def) };
    case 'AT_AlterColumnType': {
      const { typeName, collClause, raw_default: using } = bodyOf(def, 'ColumnDef');
      const type = writtenType(present(typeName), texts.text, collClause);
      return { kind: 'setTypes', columns: [{ name, ...type, using: using && texts.of(using) }] };
    }
    case 'AT_DropExpression':
      return { kind: 'dropExpression', name, ifExists: missing_ok };
    case 'AT_SetNotNull':
    case 'AT_DropNotNull':
      return { kind: 'setNotNull', name, notNull: subtype === 'AT_SetNotNull' };
    case 'AT_AddIdentity':
      return { kind: 'identity', name, action: 'add', options: identityOptions(bodyOf(def, 'Constraint'), texts.text) };
    case 'AT_SetIdentity':
      return { kind: 'identity', name, action: 'set', options: sequenceOptions(itemsOf(def), texts.text) };
    case 'AT_DropIdentity':
      return { kind: 'identity', name, action: 'drop', ifExists: missing_ok };
    case 'AT_ChangeOwner':
      return { kind: 'setOwner', to: roleMeant(present(newowner)) };
    case 'AT_AddConstraint':
      return { kind: 'addConstraint', constraint: constraintDefinition(bodyOf(def, 'Constraint'), texts) };
    case 'AT_DropConstraint':
      return { kind: 'dropConstraint', name, ifExists: missing_ok, cascade };
    case 'AT_ValidateConstraint':
      return { kind: 'validateConstraint', name };
    case 'AT_AlterConstraint': {
      const change = bodyOf(def, 'ATAlterConstraint');
      refuseClauses({
        'ALTER CONSTRAINT … ENFORCED or NOT ENFORCED': change.alterEnforceability,
        'ALTER CONSTRAINT … INHERIT or NO INHERIT': change.alterInheritability,
      });
      return { kind: 'alterConstraint', name: present(change.conname), deferral: deferralOf(change) };
    }
    case 'AT_EnableRowSecurity':
    case 'AT_DisableRowSecurity':
      return { kind: 'rowSecurity', flag: 'rowSecurity', on: subtype === 'AT_EnableRowSecurity' };
    case 'AT_ForceRowSecurity':
    case 'AT_NoForceRowSecurity':
      return { kind: 'rowSecurity', flag: 'forceRowSecurity', on: subtype === 'AT_ForceRowSecurity' };
    case 'AT_SetRelOptions':
      return { kind: 'place', ...storageOptions(itemsOf(def), texts.text) };
    case 'AT_ResetRelOptions':
      return { kind: 'place', ...resetOptions(itemsOf(def)) };
    case 'AT_AttachPartition':
    case 'AT_DetachPartition': {
      const { name: table, bound, concurrent } = bodyOf(def, 'PartitionCmd');
      if (concurrent)
        throw unsupported('DETACH PARTITION CONCURRENTLY', { hint: 'A plain DETACH PARTITION makes no query wait.' });
      if (!bound) return { kind: 'detach', table: tableNameOf(table) };
      return { kind: 'attach', table: tableNameOf(table), partition: partitionBound(bound, texts.text) };
    }
    case 'AT_AddInherit':
    case 'AT_DropInherit':
      return {
        kind: subtype === 'AT_AddInherit' ? 'inherit' : 'noInherit',
        parent: tableNameOf(bodyOf(def, 'RangeVar')),
      };
    default:
      throw unsupported(changeName(present(subtype)));
  }
}
