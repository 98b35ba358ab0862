import { type SqlType, typeName } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { CollateClause } from 'libpg-query';
import { builtinName } from './tree.ts';

/** Text always compares by code point, so the collations that mean just that are accepted, and change nothing. */
export function checkCollation(clause: CollateClause, type: SqlType): void {
  const name = builtinName(clause.collname);
  if (!['C', 'POSIX', 'default'].includes(name)) {
    throw unsupported(`collation "${name}"`, { hint: 'Text compares by code point, as under COLLATE "C".' });
  }
  const { kind } = type.kind === 'array' ? type.element : type;
  if (!['text', 'varchar', 'char', 'unknown'].includes(kind)) {
    throw new ColonnadeError('42804', `collations are not supported by type ${typeName(type)}`);
  }
}
