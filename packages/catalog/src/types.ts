/**
 * A type of PostgreSQL's catalogs. It is held, compared and sent as the `kind` that it marks, and differs only in its
 * name, its casts and its text.
 */
export type Domain =
  | 'oid'
  | 'name'
  | '"char"'
  | 'regclass'
  | 'regnamespace'
  | 'regproc'
  | 'regrole'
  | 'regtype'
  | 'int2vector'
  | 'oidvector'
  | 'regprocedure'
  | 'regoperator'
  | 'xid'
  | 'aclitem'
  | 'pg_node_tree'
  | 'pg_lsn'
  | 'void'
  | 'record';

/** As `collations.ts` names it. Text that has none has its database's. */
export type Collation = string;

/** Types that differ only in their collation are the same type. */
type Marks = { readonly domain?: Domain; readonly collation?: Collation };

/** A type's own file in `types/` adds its shape to this, which is what the log stores. */
export interface AddedTypes {
  uuid: { readonly kind: 'uuid' };
}

/**
 * Two of these are PostgreSQL's `numeric`. `decimal` has a fixed scale. `numeric` is the bare type, and the type of
 * quotients and averages: a decimal floating-point number of 34 digits (see docs/formats.md).
 */
export type ScalarType = Marks &
  (
    | { readonly kind: 'boolean' | 'smallint' | 'integer' | 'bigint' | 'real' | 'double' | 'numeric' }
    | { readonly kind: 'text' | 'date' | 'interval' | 'bytea' | 'json' }
    | { readonly kind: 'time' | 'timestamp' | 'timestamptz'; readonly precision?: number }
    /** `declared` is a precision above the greatest. It is only shown: a value that needs it is refused. */
    | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number; readonly declared?: number }
    /** A `char` is held without its padding, so it compares and hashes as text. It is padded on its way out. */
    | { readonly kind: 'varchar' | 'char'; readonly length?: number }
    /** A quoted literal, NULL or parameter whose context has not given it a type yet. No bound plan has one. */
    | { readonly kind: 'unknown' }
    | AddedTypes[keyof AddedTypes]
  );

export type SqlType = ScalarType | (Marks & { readonly kind: 'array'; readonly element: ScalarType });

export const BOOLEAN: ScalarType = { kind: 'boolean' };
export const SMALLINT: ScalarType = { kind: 'smallint' };
export const INTEGER: ScalarType = { kind: 'integer' };
export const BIGINT: ScalarType = { kind: 'bigint' };
export const REAL: ScalarType = { kind: 'real' };
export const DOUBLE: ScalarType = { kind: 'double' };
export const NUMERIC: ScalarType = { kind: 'numeric' };
export const TEXT: ScalarType = { kind: 'text' };
export const DATE: ScalarType = { kind: 'date' };
export const TIME: ScalarType = { kind: 'time' };
export const TIMESTAMP: ScalarType = { kind: 'timestamp' };
export const TIMESTAMPTZ: ScalarType = { kind: 'timestamptz' };
export const INTERVAL: ScalarType = { kind: 'interval' };
export const UUID: ScalarType = { kind: 'uuid' };
export const BYTEA: ScalarType = { kind: 'bytea' };
export const JSON_TYPE: ScalarType = { kind: 'json' };
export const UNKNOWN: ScalarType = { kind: 'unknown' };
export const OID: ScalarType = { kind: 'integer', domain: 'oid' };
export const NAME: ScalarType = { kind: 'text', domain: 'name' };
export const ONE_CHAR: ScalarType = { kind: 'text', domain: '"char"' };
export const REGCLASS: ScalarType = { kind: 'integer', domain: 'regclass' };
export const REGNAMESPACE: ScalarType = { kind: 'integer', domain: 'regnamespace' };
export const REGPROC: ScalarType = { kind: 'integer', domain: 'regproc' };
export const REGPROCEDURE: ScalarType = { kind: 'integer', domain: 'regprocedure' };
export const REGOPERATOR: ScalarType = { kind: 'integer', domain: 'regoperator' };
export const XID: ScalarType = { kind: 'integer', domain: 'xid' };
export const ACLITEM: ScalarType = { kind: 'text', domain: 'aclitem' };
export const NODE_TREE: ScalarType = { kind: 'text', domain: 'pg_node_tree' };
export const LSN: ScalarType = { kind: 'text', domain: 'pg_lsn' };
export const REGROLE: ScalarType = { kind: 'integer', domain: 'regrole' };
export const REGTYPE: ScalarType = { kind: 'integer', domain: 'regtype' };
export const VOID: ScalarType = { kind: 'text', domain: 'void' };
export const INT2VECTOR: SqlType = { kind: 'array', element: SMALLINT, domain: 'int2vector' };
export const OIDVECTOR: SqlType = { kind: 'array', element: OID, domain: 'oidvector' };

export const MAX_DECIMAL_PRECISION = 38;

export function isVector({ domain }: SqlType): boolean {
  return domain === 'int2vector' || domain === 'oidvector';
}
