import { present, unsupported } from '@colonnade/protocol';
import {
  bodiesOf,
  itemsOf,
  type Readers,
  type SequenceOptions,
  sequenceOptions,
  stringsOf,
  type TableName,
  tableNameOf,
  tableNameOfParts,
} from '@colonnade/sql';

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly createSequence: {
      readonly kind: 'createSequence';
      readonly name: TableName;
      readonly temporary: boolean;
      readonly ifNotExists: boolean;
      readonly options: SequenceOptions;
    };
    readonly alterSequence: {
      readonly kind: 'alterSequence';
      readonly name: TableName;
      readonly ifExists: boolean;
      readonly options: SequenceOptions;
    };
    readonly dropSequence: {
      readonly kind: 'dropSequence';
      readonly names: readonly TableName[];
      readonly ifExists: boolean;
      readonly cascade: boolean;
    };
    readonly discardSequences: { readonly kind: 'discardSequences' };
  }
}

export const SEQUENCE_READERS: Readers = {
  CreateSeqStmt: ({ sequence, options, if_not_exists = false }, text) => ({
    kind: 'createSequence',
    name: tableNameOf(sequence, text),
    temporary: sequence?.relpersistence === 't',
    ifNotExists: if_not_exists,
    options: { ...sequenceOptions(options, text), unlogged: sequence?.relpersistence === 'u' },
  }),
  AlterSeqStmt: ({ sequence, options, missing_ok = false }, text) => ({
    kind: 'alterSequence',
    name: tableNameOf(sequence, text),
    ifExists: missing_ok,
    options: sequenceOptions(options, text),
  }),
  AlterTableStmt({ objtype, relation, cmds, missing_ok = false }, text) {
    if (objtype !== 'OBJECT_SEQUENCE') return undefined;
    const changes = bodiesOf(cmds, 'AlterTableCmd').map(({ subtype }) => present(subtype));
    if (changes.every((change) => change === 'AT_ChangeOwner')) return undefined;
    if (changes.some((change) => change !== 'AT_SetLogged' && change !== 'AT_SetUnLogged'))
      throw unsupported('this form of ALTER SEQUENCE');
    const options = { unlogged: changes.at(-1) === 'AT_SetUnLogged' };
    return { kind: 'alterSequence', name: tableNameOf(relation, text), ifExists: missing_ok, options };
  },
  DropStmt({ removeType, objects = [], missing_ok = false, behavior }) {
    if (removeType !== 'OBJECT_SEQUENCE') return undefined;
    const names = objects.map((name) => tableNameOfParts(stringsOf(itemsOf(name))));
    return { kind: 'dropSequence', names, ifExists: missing_ok, cascade: behavior === 'DROP_CASCADE' };
  },
  DiscardStmt: ({ target }) => (target === 'DISCARD_SEQUENCES' ? { kind: 'discardSequences' } : undefined),
};
