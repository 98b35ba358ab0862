// What PostgreSQL's catalogs say of a type, beyond its OID and length.
import { BUILTIN_TYPES, postgresType, type SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { C_COLLATION_OID, DEFAULT_COLLATION_OID } from './oids.ts';

const CATEGORIES: Readonly<Record<string, readonly SqlType['kind'][]>> = {
  A: ['array'],
  B: ['boolean'],
  D: ['date', 'time', 'timestamp', 'timestamptz'],
  N: ['smallint', 'integer', 'bigint', 'real', 'double', 'numeric', 'decimal'],
  S: ['text', 'varchar', 'char'],
  T: ['interval'],
  X: ['unknown'],
};

export function categoryOf({ kind, domain }: SqlType): string {
  if (domain === '"char"') return 'Z';
  return Object.keys(CATEGORIES).find((category) => CATEGORIES[category]?.includes(kind)) ?? 'U';
}

export function collationOf(type: SqlType): number {
  const element = type.kind === 'array' ? type.element : type;
  if (categoryOf(element) !== 'S') return 0;
  return element.domain === 'name' ? C_COLLATION_OID : DEFAULT_COLLATION_OID;
}

export function storageOf(type: SqlType): string {
  if (type.kind === 'numeric' || type.kind === 'decimal') return 'm';
  return postgresType(type).length === -1 && !type.domain ? 'x' : 'p';
}

/** Its `typname`. */
export function catalogName(type: SqlType): string {
  const { oid } = postgresType(type);
  const builtin = present(BUILTIN_TYPES.find((known) => known.oid === oid || known.arrayOid === oid));
  return builtin.oid === oid ? builtin.name : `_${builtin.name}`;
}
