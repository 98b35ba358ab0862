// The changes of ALTER TABLE that only tune PostgreSQL.

import type { ColumnTuning } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { AlterTableCmd, Node } from 'libpg-query';
import type { Tuning } from '../../statement/tables.ts';
import { bodyOf, integerOf, itemsOf, wordOf } from '../tree.ts';
import {
  COLUMN_PARAMETERS,
  checkParameters,
  checkTableMethod,
  checkTablespace,
  parameterChanges,
} from './parameters.ts';

const IDENTITIES = { f: 'full', n: 'nothing', i: 'index', d: undefined } as const;
const MOST_STATISTICS = 10_000;

export function tuningOf({ subtype, name, def }: AlterTableCmd): Tuning | undefined {
  const column = (set: ColumnTuning): Tuning => {
    if (name === undefined) throw unsupported('referring to a column of a table by its number');
    return { kind: 'column', name, set };
  };
  switch (subtype) {
    case 'AT_SetLogged':
    case 'AT_SetUnLogged':
      return { kind: 'table', unlogged: subtype === 'AT_SetUnLogged' };
    case 'AT_SetTableSpace':
      checkTablespace(name);
      return { kind: 'table' };
    case 'AT_SetAccessMethod':
    case 'AT_DropOids':
      checkTableMethod(name);
      return { kind: 'table' };
    case 'AT_ClusterOn':
    case 'AT_DropCluster':
      return { kind: 'cluster', index: name };
    case 'AT_ReplicaIdentity': {
      const { identity_type: code, name: index } = bodyOf(def, 'ReplicaIdentityStmt');
      return { kind: 'replicaIdentity', identity: IDENTITIES[code as keyof typeof IDENTITIES], index };
    }
    case 'AT_SetStatistics':
      return column({ statistics: statisticsTarget(def) });
    case 'AT_SetStorage':
      return column({ storage: storageNamed(wordOf(present(def))) });
    case 'AT_SetCompression':
      return column({ compression: compressionNamed(wordOf(present(def))) });
    case 'AT_SetOptions':
    case 'AT_ResetOptions': {
      const options = parameterChanges(itemsOf(def), subtype === 'AT_ResetOptions');
      return { kind: 'columnOptions', name: present(name), options: checkParameters(options, COLUMN_PARAMETERS) };
    }
    default:
      return undefined;
  }
}

/** Nothing stands for the default. */
export function statisticsTarget(node: Node | undefined): number | undefined {
  const target = integerOf(node) ?? -1;
  if (target < -1) throw new ColonnadeError('22023', `statistics target ${target} is too low`);
  return target < 0 ? undefined : Math.min(target, MOST_STATISTICS);
}

export const storageNamed = (word: string | undefined): ColumnTuning['storage'] =>
  oneOf(['plain', 'external', 'extended', 'main'] as const, 'storage type', word);

export const compressionNamed = (word: string | undefined): ColumnTuning['compression'] =>
  oneOf(['pglz', 'lz4'] as const, 'compression method', word);

function oneOf<Name extends string>(names: readonly Name[], what: string, word = 'default'): Name | undefined {
  const name = names.find((known) => known === word.toLowerCase());
  if (name || word === 'default') return name;
  throw new ColonnadeError('22023', `invalid ${what} "${word}"`);
}
