// A database's objects as PostgreSQL's catalogs see them: each with an OID, and indexes among the relations.

import {
  allRoles,
  type Check,
  checksOf,
  type Database,
  FIRST_ADMIN,
  fieldsOf,
  foreignKeysAmong,
  type Index,
  indexesOf,
  type KeyPart,
  keyPartsOf,
  oidOf,
  publicationsIn,
  type Reference,
  type Role,
  type RowPolicy,
  roleWithId,
  type Schema,
  type Sequence,
  schemasIn,
  type Table,
  type TableColumn,
  valueOfPart,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { CATALOG_SHAPES, INFORMATION_SCHEMA_OID } from '@colonnade/sql';
import { visibleTables } from '../../names/list-objects.ts';
import { isDumping, remembering } from '../../names/remembered.ts';
import { CATALOG_SCHEMA, INFORMATION_SCHEMA } from '../../names/search-path.ts';
import { SEQUENCE_COLUMNS } from '../../names/sequences.ts';
import { isVisible } from '../../names/temporary.ts';
import type { NameContext } from '../../session/contexts.ts';
import { indexColumnNames } from '../../tables/indexes.ts';
import { asDumped } from './dump.ts';
import { oidDeriver, PG_CATALOG_OID } from './oids.ts';

export interface Namespace {
  readonly oid: number;
  readonly name: string;
  readonly owner: number;
  /** Absent for a system schema. */
  readonly schema?: Schema;
}

export interface Relation {
  readonly oid: number;
  readonly name: string;
  readonly namespace: Namespace;
  readonly owner: number;
  /** A column's id is its `attnum`. */
  readonly columns: readonly TableColumn[];
  /** Absent for an index and a system table. */
  readonly table?: Table;
  readonly index?: Index;
  /** A composite type is a relation too. */
  readonly composite?: boolean;
  readonly sequence?: Sequence;
  readonly isSystemView?: boolean;
}

export interface SequenceRelation extends Relation {
  readonly sequence: Sequence;
}

export interface IndexRelation extends Relation {
  readonly index: Index;
  readonly on: Relation;
}

export type Constraint = { readonly oid: number; readonly name: string; readonly on: Relation } & (
  | { readonly kind: 'check'; readonly check: Check }
  | { readonly kind: 'primaryKey' | 'unique'; readonly key: IndexRelation }
  | {
      readonly kind: 'reference';
      readonly reference: Reference;
      readonly key: Pick<Relation, 'columns'>;
      readonly to: Pick<Relation, 'columns'> & { readonly table: Relation; readonly index?: IndexRelation | undefined };
    }
);

export interface Objects {
  readonly namespaces: readonly Namespace[];
  /** Tables and views, the system's too. */
  readonly tables: readonly Relation[];
  readonly indexes: readonly IndexRelation[];
  readonly sequences: readonly SequenceRelation[];
  readonly relations: readonly Relation[];
  readonly constraints: readonly Constraint[];
  readonly defaults: readonly { readonly oid: number; readonly on: Relation; readonly column: TableColumn }[];
  readonly policies: readonly (RowPolicy & { readonly on: Relation })[];
  readonly roles: readonly Role[];
  readonly databases: readonly Database[];
}

/** `sys` is left out: clients would take its tables for the user's own. */
const SYSTEM_NAMESPACES: readonly Namespace[] = [
  { oid: PG_CATALOG_OID, name: CATALOG_SCHEMA, owner: FIRST_ADMIN },
  { oid: INFORMATION_SCHEMA_OID, name: INFORMATION_SCHEMA, owner: FIRST_ADMIN },
];

/** Those that the statement's user may use. */
export const objectsOf = remembering(listObjects);

function listObjects(context: NameContext): Objects {
  const { state, rights } = context;
  const own = visibleTables(context).map((table) => (isDumping(context) ? asDumped(context, table) : table));
  const namespaces = listNamespaces(context, own);
  const tables = [...systemRelations(namespaces), ...userRelations(namespaces, own)];
  const oidNamed = oidDeriver();
  const derive: Derive = (table, part) => oidNamed(`${table.oid} ${part}`);
  const indexes = tables.flatMap((table) => indexRelations(table, derive));
  const sequences = sequenceRelations(context, namespaces);
  const schemas = new Set(namespaces.map(({ schema }) => schema?.id));
  const others = [state.types, state.routines, state.collations, state.statistics]
    .flatMap((objects) => [...objects.values()] as { schema: number; owner: number }[])
    .filter(({ schema }) => schemas.has(schema));
  const listed = [...namespaces, ...tables, ...sequences, ...others, ...publicationsIn(state, context.database.id)];
  const byId = new Map(tables.map((relation) => [relation.table?.id, relation]));
  const policies = [...state.rowPolicies.values()].flatMap((policy) => {
    const on = byId.get(policy.table);
    return on ? { ...policy, on } : [];
  });
  const named = new Set([
    ...[...listed, context.database].map(({ owner }) => owner),
    ...policies.flatMap(({ roles }) => roles),
    ...own.flatMap(({ grants }) =>
      grants.flatMap(({ grantee, grantor }) => (grantor === undefined ? [] : [grantee, grantor])),
    ),
  ]);
  return {
    namespaces,
    tables,
    indexes,
    sequences,
    relations: [...compositeRelations(context, namespaces), ...tables, ...sequences, ...indexes],
    constraints: [
      ...indexes.flatMap((key) => keyOf(key, derive)),
      ...tables.flatMap((on) => checksOn(on, derive)),
      ...referencesAmong(tables, indexes, derive),
    ],
    defaults: tables.flatMap((on) =>
      on.columns
        .filter((column) => column.default !== undefined || column.generated)
        .map((column) => ({ oid: derive(on, `default ${column.id}`), on, column })),
    ),
    policies,
    roles: allRoles(state).filter(({ id }) => knowsRole(context, id) || named.has(id)),
    databases: [...state.databases.values()].filter(({ locked }) => rights.admin || !locked),
  };
}

/** Its own roles, or all if it may manage them. */
export const knowsRole = ({ rights, actor }: NameContext, id: number): boolean =>
  rights.isMemberOf(id) || actor.createsRoles === true;

function listNamespaces(context: NameContext, tables: readonly Table[]): Namespace[] {
  const { state, database, rights } = context;
  const inUse = new Set(tables.map(({ schema }) => schema));
  const usable = schemasIn(state, database.id)
    .filter((schema) => isVisible(context, schema))
    .filter((schema) => inUse.has(schema.id) || rights.onSchema(schema, 'usage') || rights.onSchema(schema, 'create'));
  return [
    ...SYSTEM_NAMESPACES,
    ...usable.map((schema) => ({ oid: oidOf(schema.id), name: schema.name, owner: schema.owner, schema })),
  ];
}

function systemRelations(namespaces: readonly Namespace[]): Relation[] {
  return CATALOG_SHAPES.map(({ oid, schema, name, columns, isView }) => ({
    oid,
    name,
    namespace: present(namespaces.find((namespace) => namespace.name === schema)),
    owner: FIRST_ADMIN,
    columns: columns.map((column, at) => ({ ...column, id: at + 1 })),
    isSystemView: isView,
  }));
}

function compositeRelations({ state }: NameContext, namespaces: readonly Namespace[]): Relation[] {
  return [...state.types.values()].flatMap(({ id, name, schema, owner, type, domain }) => {
    const namespace = namespaces.find((known) => known.schema?.id === schema);
    if (!namespace || domain || type.kind !== 'row') return [];
    const columns = fieldsOf(type).map((field, at) => ({ ...field, id: at + 1, notNull: false }));
    return [{ oid: oidOf(id), name, namespace, owner, columns, composite: true }];
  });
}

function userRelations(namespaces: readonly Namespace[], tables: readonly Table[]): Relation[] {
  const bySchema = new Map(namespaces.map((namespace) => [namespace.schema?.id, namespace]));
  return tables.map((table) => {
    const { id, name, schema, owner, columns } = table;
    return { oid: oidOf(id), name, namespace: present(bySchema.get(schema)), owner, columns, table };
  });
}

/** One that a column owns is seen with its table. */
function sequenceRelations({ state, rights }: NameContext, namespaces: readonly Namespace[]): SequenceRelation[] {
  const columns = SEQUENCE_COLUMNS.map((column, at) => ({ ...column, id: at + 1, notNull: true }));
  return [...state.sequences.values()].flatMap((sequence) => {
    const { id, name, owner, ownedBy } = sequence;
    const namespace = namespaces.find(({ schema }) => schema?.id === sequence.schema);
    const table = state.tables.get(ownedBy?.table ?? -1);
    const isSeen = namespace && (rights.onSequence(sequence) || (table && rights.onTable(table)));
    return isSeen ? [{ oid: oidOf(id), name, namespace, owner, columns, sequence }] : [];
  });
}

type Derive = (table: Relation, part: string) => number;

function indexRelations(on: Relation, derive: Derive): IndexRelation[] {
  return indexesOf(on.table).map((index) => ({
    oid: derive(on, `index ${index.name}`),
    name: index.name,
    namespace: on.namespace,
    owner: on.owner,
    columns: indexColumns(on, index),
    index,
    on,
  }));
}

/** The parts of its key, and then the columns that it includes. */
export const indexParts = (index: Index): KeyPart[] => [
  ...keyPartsOf(index),
  ...(index.include ?? []).map((column) => ({ column })),
];

function indexColumns(on: Relation, index: Index): TableColumn[] {
  const parts = indexParts(index);
  return indexColumnNames(on, parts).map((name, at) => ({
    id: at + 1,
    name,
    type: valueOfPart(on, present(parts[at])).type,
    tuning: { statistics: parts[at]?.statistics },
    notNull: false,
  }));
}

function keyOf(key: IndexRelation, derive: Derive): Constraint[] {
  const { name, on, index } = key;
  if (index.kind !== 'primaryKey' && index.kind !== 'unique') return [];
  return [{ oid: derive(on, `key ${name}`), name, on, kind: index.kind, key }];
}

function referencesAmong(tables: readonly Relation[], indexes: readonly IndexRelation[], derive: Derive): Constraint[] {
  const byOid = new Map(tables.map((table) => [table.oid, table]));
  const byIndex = new Map<Index | undefined, IndexRelation>(indexes.map((listed) => [listed.index, listed]));
  return foreignKeysAmong(tables.flatMap(({ table }) => table ?? [])).map(({ name, reference, from, to }) => {
    const [on, table] = [present(byOid.get(oidOf(from.table.id))), present(byOid.get(oidOf(to.table.id)))];
    const index = byIndex.get(to.key);
    return {
      oid: derive(on, `reference ${name}`),
      name,
      on,
      kind: 'reference',
      reference,
      key: from,
      to: { ...to, table, index },
    };
  });
}

function checksOn(on: Relation, derive: Derive): Constraint[] {
  return (on.table ? checksOf(on.table) : []).map((check) => ({
    oid: derive(on, `check ${check.name}`),
    name: check.name,
    on,
    kind: 'check',
    check,
  }));
}

export const roleName = ({ state }: NameContext, id: number): string | undefined => roleWithId(state, id)?.name;
