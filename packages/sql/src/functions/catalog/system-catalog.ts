import type { Value } from '@colonnade/catalog';

/** The kinds of object that have an OID, most by the name of the type that prints theirs. */
export type ObjectKind = 'regclass' | 'regnamespace' | 'regrole' | 'database';

/** The kinds of object that one may have privileges on. */
export type Securable = ObjectKind | 'regtype' | 'regprocedure' | 'server' | 'wrapper' | 'language' | 'tablespace';

/** Any column of a relation, and one column by its `indexColumnKey`. */
export type ColumnSecurable = 'some column' | 'column';

export type TreeColumn = 'relid' | 'parentrelid' | 'isleaf' | 'level';

export type Fact =
  /** As SQL would write it, with a schema only if the search path does not find it. */
  | `${ObjectKind} name`
  | 'qualified name'
  | 'user name'
  | 'visible'
  /** Of the types that the catalog defines. */
  | `type ${'name' | 'qualified name' | 'visible'}`
  | 'publishable'
  | 'row security active'
  | 'bytes'
  | 'last value'
  | 'view definition'
  | `statistics ${'columns' | 'definition'}`
  | `function ${'arguments' | 'identity arguments' | 'result' | 'body' | 'definition' | 'visible' | 'qualified name'}`
  | `${'regproc' | 'regprocedure' | 'regoperator' | 'server' | 'wrapper' | 'language' | 'tablespace'} name`
  /** Of a function, with its schema and the OIDs of its arguments' types. */
  | 'function signature'
  | 'function default'
  | `${'operator' | 'opclass' | 'opfamily' | 'collation' | 'statistics'} visible`
  | 'rule definition'
  | 'relation noun'
  | 'constraint name'
  | 'partition root'
  | 'replica index'
  | 'updatable events'
  | 'temporary schema'
  | `partition ${'key' | 'constraint'} definition`
  /** Each as the text of an array. */
  | 'partition ancestors'
  | `partition tree ${TreeColumn}`
  | `${'' | 'pretty '}${'index' | 'constraint'} definition`
  /** An object's comment, and the name of the catalog table that has the object. */
  | `${'' | 'shared '}description${'' | ' catalog'}`
  /** By `indexColumnKey`. */
  | 'column description'
  | 'column name'
  | 'owned sequence'
  | 'index column';

export const INDEX_COLUMN_KEYS = 2 ** 16;

export const indexColumnKey = (oid: number, position: number): number => oid * INDEX_COLUMN_KEYS + position;

/** What the catalog functions read, at the statement's snapshot and as far as its user may see. */
export interface SystemCatalog {
  /** With `implicit`, also the schemas that are searched without being named. */
  searchPath(implicit: boolean): readonly string[];
  setting(name: string): string | undefined;
  /** By their names in lower case. */
  settings(): ReadonlyMap<string, Value>;
  /** Of a defined collation, as SQL would write it. */
  collationName(mark: string): string | undefined;
  /** `name` is written as in SQL. */
  find(kind: ObjectKind, name: string): number | undefined;
  /** Throws if there is none. */
  typeOid(name: string): number;
  /** By OID. It is the same map for as long as what it says holds. */
  facts(fact: Fact): ReadonlyMap<number, Value>;
  /** By OID, whether the role, by default the current one, has the privilege. */
  allowed(kind: Securable | ColumnSecurable, privilege: string, role?: number): ReadonlyMap<number, boolean>;
  /** The roles whose privileges the current one may ask about. */
  askable(): readonly number[];
}
