// What PostgreSQL's catalogs say of a type, beyond its OID and length.

import { BUILTIN_TYPES, CATALOG_TYPES, descriptionOf, postgresType, type SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { builtinRows } from '@colonnade/sql';
import type { NameContext } from '../../session/contexts.ts';
import { collationOid } from './collations.ts';

const LAYOUTS = new Map(
  builtinRows('pg_type').map(({ oid, typalign, typbyval }) => [oid, { align: typalign, byValue: typbyval }]),
);

export const categoryOf = (type: SqlType): string => (type.domain === '"char"' ? 'Z' : descriptionOf(type).category);

export function collationOf(type: SqlType, context?: NameContext): number {
  const element = type.kind === 'array' ? type.element : type;
  if (categoryOf(element) !== 'S') return 0;
  return collationOid(context, type.collation ?? (element.domain === 'name' ? 'C' : 'default'));
}

export function storageOf(type: SqlType): string {
  return descriptionOf(type).storage ?? (postgresType(type).length === -1 && !type.domain ? 'x' : 'p');
}

/** Its `typalign` and `typbyval`. */
export function layoutOf(type: SqlType): { align: string; byValue: boolean } {
  const known = LAYOUTS.get(postgresType(type).oid);
  return known ?? { align: type.kind === 'row' ? 'd' : 'i', byValue: type.kind === 'enum' };
}

/** Its `typname`. */
export function catalogName(type: SqlType): string {
  if (descriptionOf(type).local) return descriptionOf(type).name;
  const { oid } = postgresType(type);
  const builtin = present(
    [...BUILTIN_TYPES, ...CATALOG_TYPES].find((known) => known.oid === oid || known.arrayOid === oid),
  );
  return builtin.oid === oid ? builtin.name : `_${builtin.name}`;
}
