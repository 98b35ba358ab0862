import { BUILTIN_COLLATIONS, type Collation, type DefinedCollation, type SqlType, typeName } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { CollateClause } from 'libpg-query';
import type { TableName } from '../statement/names.ts';
import { tableNameOfParts } from './names.ts';
import { builtinName, stringsOf } from './tree.ts';

export interface CollationCatalog {
  findCollation?(name: TableName): DefinedCollation | undefined;
  getCollation?(id: number): DefinedCollation | undefined;
}

type Named = Pick<CollateClause, 'collname'>;

/** Begins the name of a defined collation, in a statement that is read before there is a catalog. */
const UNRESOLVED = '[';

function checkCollatable(type: SqlType): void {
  const { kind } = type.kind === 'array' ? type.element : type;
  if (kind === 'citext') throw unsupported('COLLATE with type citext');
  if (!['text', 'varchar', 'char', 'unknown'].includes(kind))
    throw new ColonnadeError('42804', `collations are not supported by type ${typeName(type)}`);
}

/** What it gives must go through `resolveCollation`. */
export function readCollation({ collname }: Named, type: SqlType): Collation {
  checkCollatable(type);
  const name = builtinName(collname);
  return BUILTIN_COLLATIONS.has(name) ? name : JSON.stringify(stringsOf(collname));
}

export function resolveCollation(read: Collation, catalog: CollationCatalog | undefined): Collation {
  if (!read.startsWith(UNRESOLVED) || !read.endsWith('"]')) return read;
  const parts: string[] = JSON.parse(read);
  const found = catalog?.findCollation?.(tableNameOfParts(parts));
  if (found) return found.mark;
  if (parts.at(-1)?.endsWith('-x-icu')) throw unsupported(`collation "${parts.join('.')}"`);
  throw new ColonnadeError('42704', `collation "${parts.join('.')}" for encoding "UTF8" does not exist`);
}

/** The type of a column or a domain that was declared with what `readCollation` gave. */
export function withDeclaredCollation(type: SqlType, read: Collation | undefined, catalog: CollationCatalog): SqlType {
  if (read === undefined) return type;
  checkCollatable(type);
  const { collation: _, ...plain } = type;
  return read === 'default' ? plain : { ...plain, collation: resolveCollation(read, catalog) };
}
