import { type Collation, type SqlType, typeName } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { CollateClause } from 'libpg-query';
import { builtinName } from './tree.ts';

const COLLATIONS = new Map<string, Collation>([
  ['C', 'C'],
  ['POSIX', 'C'],
  ['default', 'default'],
  ['C.utf8', 'default'],
]);

/** Only the collations that sort by code point are accepted. */
export function readCollation(clause: CollateClause, type: SqlType): Collation {
  const name = builtinName(clause.collname);
  const collation = COLLATIONS.get(name);
  if (!collation) throw unsupported(`collation "${name}"`, { hint: 'Text sorts by code point, as under "C.utf8".' });
  const { kind } = type.kind === 'array' ? type.element : type;
  if (!['text', 'varchar', 'char', 'unknown'].includes(kind)) {
    throw new ColonnadeError('42804', `collations are not supported by type ${typeName(type)}`);
  }
  return collation;
}
