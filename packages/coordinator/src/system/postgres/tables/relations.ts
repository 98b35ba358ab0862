// The tables of `pg_catalog` about relations and their columns.

import {
  BOOLEAN,
  checksOf,
  childrenOf,
  dataOf,
  hasQuery,
  hasSegments,
  INT2VECTOR,
  INTEGER,
  indexesOf,
  isMaterialized,
  isPartitioned,
  liveRows,
  NAME,
  OID,
  ONE_CHAR,
  oidOf,
  parentsOf,
  partitionPartsOf,
  postgresType,
  queryOf,
  REAL,
  SMALLINT,
  TABLE_KINDS,
  TEXT,
} from '@colonnade/catalog';
import type { NameContext } from '../../../session/contexts.ts';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { hasColumn } from '../../../tables/columns.ts';
import { defaultText } from '../../written-text.ts';
import { declaredOid } from '../defined-types.ts';
import { tableOptions, viewDefinition } from '../definitions.ts';
import { expressionText, optionList } from '../index-definitions.ts';
import { hasPartitions, isPartition, linksOf } from '../inheritance.ts';
import { objectsOf, type Relation } from '../objects.ts';
import { partitionBoundDefinition } from '../partition-definitions.ts';
import { accessList } from '../privileges.ts';

import { collationOf, storageOf } from '../type-traits.ts';
import { NO, NO_OID, NO_TEXTS, TEXTS } from './columns.ts';

const PAGE_BYTES = 8192;

const INDEX_METHODS = Object.entries({ btree: 403, hash: 405, gist: 783, gin: 2742, spgist: 4000, brin: 3580 }).map(
  ([amname, oid]) => ({ oid, amname, amtype: 'i' }),
);
const STORAGES = { plain: 'p', external: 'e', extended: 'x', main: 'm' };
const TABLE_METHODS = Object.values(TABLE_KINDS)
  .flatMap(({ accessMethod }) => accessMethod ?? [])
  .map(({ oid, name }) => ({ oid, amname: name, amtype: 't' }));

const isView = ({ table, isSystemView }: Relation): boolean => hasQuery(table) || !!isSystemView;
const isPopulated = ({ table }: Relation): boolean => !hasSegments(table) || table.materialized?.populated !== false;
const hasIndexes = ({ table }: Relation): boolean => indexesOf(table).length > 0;
const ownerName = ({ state }: NameContext, { owner }: Relation): string | undefined => state.roles.get(owner)?.name;

function isUnlogged({ table, on }: Relation & { on?: Relation }): boolean {
  const stored = on?.table ?? table;
  return hasSegments(stored) && !!stored.unlogged;
}

function relationKind(relation: Relation): string {
  if (relation.sequence) return 'S';
  if (relation.composite) return 'c';
  if (relation.index) return hasPartitions(relation) ? 'I' : 'i';
  if (isMaterialized(relation.table)) return 'm';
  return isView(relation) ? 'v' : hasPartitions(relation) ? 'p' : 'r';
}

function accessMethodOf({ table, index }: Relation): number {
  if (table && isPartitioned(table)) return 0;
  if (index) return INDEX_METHODS.find(({ amname }) => amname === (index.method ?? 'btree'))?.oid ?? 0;
  return (table && TABLE_KINDS[table.kind].accessMethod?.oid) ?? 0;
}

/** Of an index, the rows are its table's. -1 means that they are not known. */
function sizeOf(
  { state }: NameContext,
  { table, on }: Relation & { on?: Relation },
): { relpages: number; reltuples: number } {
  const stored = on?.table ?? table;
  if (!hasSegments(stored) || stored.partitionBy) return { relpages: 0, reltuples: -1 };
  const { segments } = dataOf(state, stored.id);
  return {
    relpages: on ? 0 : Math.ceil(segments.reduce((sum, { bytes }) => sum + bytes, 0) / PAGE_BYTES),
    reltuples: segments.reduce((sum, segment) => sum + liveRows(segment), 0),
  };
}

export const RELATION_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_class',
    {
      oid: OID,
      relname: NAME,
      relnamespace: OID,
      reltype: OID,
      reloftype: NO_OID,
      relowner: OID,
      relam: OID,
      reltablespace: NO_OID,
      relpages: INTEGER,
      reltuples: REAL,
      reltoastrelid: NO_OID,
      relhasindex: BOOLEAN,
      relpersistence: ONE_CHAR,
      relkind: ONE_CHAR,
      relnatts: SMALLINT,
      relchecks: SMALLINT,
      relhasrules: NO,
      relhastriggers: BOOLEAN,
      relhassubclass: BOOLEAN,
      relrowsecurity: NO,
      relforcerowsecurity: NO,
      relispopulated: BOOLEAN,
      relreplident: ONE_CHAR,
      relispartition: BOOLEAN,
      relacl: TEXTS,
      reloptions: TEXTS,
      relpartbound: TEXT,
    },
    (context) => {
      const { relations, constraints } = objectsOf(context);
      const parents = new Set(linksOf(context).map(({ parent }) => parent));
      // psql looks for foreign keys only on a table with triggers, which is how PostgreSQL enforces them.
      const keyed = new Set(constraints.flatMap((key) => (key.kind === 'reference' ? [key.on, key.to.table] : [])));
      return relations.map((relation) => {
        const { oid, name, namespace, owner, columns, table } = relation;
        const relkind = relationKind(relation);
        return {
          oid,
          relname: name,
          relnamespace: namespace.oid,
          reltype: table || relation.composite ? oid : 0,
          relowner: oidOf(owner),
          relam: accessMethodOf(relation),
          ...sizeOf(context, relation),
          relhasindex: hasIndexes(relation),
          relpersistence: namespace.schema?.session
            ? 't'
            : isUnlogged(relation) || relation.sequence?.unlogged
              ? 'u'
              : 'p',
          relkind,
          relispopulated: isPopulated(relation),
          relnatts: columns.length,
          relchecks: table ? checksOf(table).length : 0,
          relhastriggers: keyed.has(relation),
          relispartition: isPartition(relation),
          relpartbound: partitionBoundDefinition(context, table),
          relhassubclass: parents.has(relation),
          relreplident:
            table && 'rpm'.includes(relkind) ? (hasSegments(table) && table.replicaIdentity?.[0]) || 'd' : 'n',
          relacl: accessList(context, table ?? relation.sequence),
          reloptions: tableOptions(table) ?? optionList(relation.index?.parameters),
        };
      });
    },
  ),
  systemTable(
    'pg_attribute',
    {
      attrelid: OID,
      attname: NAME,
      atttypid: OID,
      attstattarget: INTEGER,
      attlen: SMALLINT,
      attnum: SMALLINT,
      attndims: INTEGER,
      atttypmod: INTEGER,
      attstorage: ONE_CHAR,
      attcompression: ONE_CHAR,
      attnotnull: BOOLEAN,
      atthasdef: BOOLEAN,
      attidentity: ONE_CHAR,
      attgenerated: ONE_CHAR,
      attisdropped: NO,
      attislocal: BOOLEAN,
      attinhcount: INTEGER,
      attcollation: OID,
      attacl: NO_TEXTS,
      attoptions: TEXTS,
      attfdwoptions: NO_TEXTS,
    },
    (context) =>
      objectsOf(context).relations.flatMap((relation) =>
        relation.columns.map((column) => {
          const { length, modifier } = postgresType(column.type);
          return {
            attrelid: relation.oid,
            attname: column.name,
            atttypid: declaredOid(context, column),
            attlen: length,
            attnum: column.id,
            attndims: Number(column.type.kind === 'array'),
            atttypmod: column.domain === undefined ? modifier : -1,
            attstorage: column.tuning?.storage ? STORAGES[column.tuning.storage] : storageOf(column.type),
            attstattarget: column.tuning?.statistics ?? -1,
            attcompression: column.tuning?.compression?.[0] ?? '',
            attoptions: optionList(column.tuning?.options),
            attgenerated: column.generated ? 's' : '',
            attnotnull: column.notNull,
            atthasdef: column.default !== undefined || !!column.generated,
            attidentity: column.identity ? (column.identity.always ? 'a' : 'd') : '',
            attislocal: !column.inherited,
            attinhcount: (relation.table ? parentsOf(context.state, relation.table) : []).filter((parent) =>
              hasColumn(parent, column.name),
            ).length,
            attcollation: collationOf(column.type, context),
          };
        }),
      ),
  ),
  systemTable('pg_attrdef', { oid: OID, adrelid: OID, adnum: SMALLINT, adbin: TEXT }, (context) =>
    objectsOf(context).defaults.map(({ oid, on, column }) => ({
      oid,
      adrelid: on.oid,
      adnum: column.id,
      adbin: column.generated ? expressionText(context, column.generated, on) : defaultText(context, column),
    })),
  ),
  systemTable('pg_am', { oid: OID, amname: NAME, amtype: ONE_CHAR }, () => [...INDEX_METHODS, ...TABLE_METHODS]),
  systemTable('pg_inherits', { inhrelid: OID, inhparent: OID, inhseqno: INTEGER, inhdetachpending: NO }, (context) => {
    const parents = new Map<Relation, number>();
    return linksOf(context).map(({ child, parent }) => {
      parents.set(child, (parents.get(child) ?? 0) + 1);
      return { inhrelid: child.oid, inhparent: parent.oid, inhseqno: parents.get(child) };
    });
  }),
  systemTable(
    'pg_partitioned_table',
    { partrelid: OID, partstrat: ONE_CHAR, partnatts: SMALLINT, partdefid: OID, partattrs: INT2VECTOR },
    (context) =>
      objectsOf(context).tables.flatMap(({ oid, table }) => {
        if (!table || !isPartitioned(table)) return [];
        const partattrs = partitionPartsOf(table.partitionBy).map(({ column }) => column ?? 0);
        const partstrat = { range: 'r', values: 'l', hash: 'h' }[table.partitionBy.kind];
        const fallback = childrenOf(context.state, table.id).find(({ partition }) => partition === 'default');
        const partdefid = fallback ? oidOf(fallback.id) : 0;
        return [{ partrelid: oid, partstrat, partnatts: partattrs.length, partdefid, partattrs }];
      }),
  ),
  systemTable(
    'pg_tables',
    {
      schemaname: NAME,
      tablename: NAME,
      tableowner: NAME,
      tablespace: always(NAME, null),
      hasindexes: BOOLEAN,
      hasrules: NO,
      hastriggers: NO,
      rowsecurity: NO,
    },
    (context) =>
      objectsOf(context)
        .tables.filter((table) => !queryOf(table.table))
        .map((table) => ({
          schemaname: table.namespace.name,
          tablename: table.name,
          tableowner: ownerName(context, table),
          hasindexes: hasIndexes(table),
        })),
  ),
  systemTable(
    'pg_matviews',
    {
      schemaname: NAME,
      matviewname: NAME,
      matviewowner: NAME,
      tablespace: always(NAME, null),
      hasindexes: BOOLEAN,
      ispopulated: BOOLEAN,
      definition: TEXT,
    },
    (context) =>
      objectsOf(context)
        .tables.filter(({ table }) => isMaterialized(table))
        .map((view) => ({
          schemaname: view.namespace.name,
          matviewname: view.name,
          matviewowner: ownerName(context, view),
          hasindexes: hasIndexes(view),
          ispopulated: isPopulated(view),
          definition: viewDefinition(context, view),
        })),
  ),
  systemTable('pg_views', { schemaname: NAME, viewname: NAME, viewowner: NAME, definition: TEXT }, (context) =>
    objectsOf(context)
      .tables.filter(isView)
      .map((view) => ({
        schemaname: view.namespace.name,
        viewname: view.name,
        viewowner: ownerName(context, view),
        definition: viewDefinition(context, view),
      })),
  ),
];
