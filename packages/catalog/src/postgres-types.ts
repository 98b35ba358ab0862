// Types as PostgreSQL's protocol and catalogs know them.

import type { TypeDescription } from './types/description.ts';
import { OPAQUE_TYPES } from './types/opaque.ts';
import { DESCRIPTIONS, descriptionOf } from './types/registry.ts';
import * as types from './types.ts';

type SqlType = types.SqlType;

export type BuiltinType = Pick<TypeDescription, 'name' | 'oid' | 'arrayOid' | 'length' | 'type'>;

/** Each is described by the kind that holds it, but for these. */
const DOMAINS: readonly (readonly [name: string, oid: number, arrayOid: number, length: number, type: SqlType])[] = [
  ['char', 18, 1002, 1, types.ONE_CHAR],
  ['name', 19, 1003, 64, types.NAME],
  ['int2vector', 22, 0, -1, types.INT2VECTOR],
  ['regproc', 24, 1008, 4, types.REGPROC],
  ['oid', 26, 1028, 4, types.OID],
  ['oidvector', 30, 0, -1, types.OIDVECTOR],
  ['regclass', 2205, 2210, 4, types.REGCLASS],
  ['regtype', 2206, 2211, 4, types.REGTYPE],
  ['regnamespace', 4089, 4090, 4, types.REGNAMESPACE],
  ['regrole', 4096, 4097, 4, types.REGROLE],
];

export const BUILTIN_TYPES: readonly BuiltinType[] = [
  ...DESCRIPTIONS,
  ...DOMAINS.map(([name, oid, arrayOid, length, type]) => ({ name, oid, arrayOid, length, type })),
].sort((a, b) => a.oid - b.oid);

/** With those that are only stored and printed. */
export const NAMED_TYPES: readonly BuiltinType[] = [...BUILTIN_TYPES, ...OPAQUE_TYPES].sort((a, b) => a.oid - b.oid);

/** Only the catalogs' columns and functions have these. They are shown rightly, and are not fit to be stored. */
export const CATALOG_TYPES: readonly BuiltinType[] = [
  { name: 'xid', oid: 28, arrayOid: 1011, length: 4, type: types.XID },
  { name: 'pg_node_tree', oid: 194, arrayOid: 0, length: -1, type: types.NODE_TREE },
  { name: 'aclitem', oid: 1033, arrayOid: 1034, length: 12, type: types.ACLITEM },
  { name: 'regprocedure', oid: 2202, arrayOid: 2207, length: 4, type: types.REGPROCEDURE },
  { name: 'regoperator', oid: 2204, arrayOid: 2209, length: 4, type: types.REGOPERATOR },
  { name: 'void', oid: 2278, arrayOid: 0, length: 4, type: types.VOID },
  { name: 'pg_lsn', oid: 3220, arrayOid: 3221, length: 8, type: types.LSN },
];

/** Those of them that a query may name. */
export const CAST_ONLY_TYPES = CATALOG_TYPES.filter(({ name }) => name === 'aclitem' || name.startsWith('reg'));

export const UTF8_ENCODING = 6;

const BY_DOMAIN = new Map([...BUILTIN_TYPES, ...CATALOG_TYPES].map((builtin) => [builtin.type.domain, builtin]));
const entryOf = (type: SqlType): BuiltinType => (type.domain && BY_DOMAIN.get(type.domain)) ?? descriptionOf(type);

/** PostgreSQL adds the size of a value's header to the modifier of a type that varies in length. */
const HEADER = 4;

export interface PostgresType {
  readonly oid: number;
  readonly length: number;
  /** -1 if there is none. */
  readonly modifier: number;
}

export function postgresType(type: SqlType): PostgresType {
  if (type.kind === 'array' && !type.domain)
    return { oid: entryOf(type.element).arrayOid, length: -1, modifier: modifierOf(type.element) };
  const { oid, length } = entryOf(type);
  return { oid, length, modifier: modifierOf(type) };
}

/** The type with this OID, without a modifier. */
export function typeOfOid(oid: number): SqlType | undefined {
  const builtin = NAMED_TYPES.find((known) => known.oid === oid || (oid !== 0 && known.arrayOid === oid));
  if (!builtin || builtin.oid === oid || builtin.type.kind === 'array') return builtin?.type;
  return { kind: 'array', element: builtin.type };
}

function modifierOf(type: SqlType): number {
  if (type.kind === 'decimal') return (((type.declared ?? type.precision) << 16) | type.scale) + HEADER;
  if ('length' in type && type.length !== undefined) return type.length + HEADER;
  return 'precision' in type ? (type.precision ?? -1) : -1;
}
