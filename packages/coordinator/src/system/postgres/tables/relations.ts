// The tables of `pg_catalog` about relations.
import {
  checksOf,
  childrenOf,
  hasQuery,
  hasSegments,
  hasServer,
  indexesOf,
  isMaterialized,
  isPartitioned,
  oidOf,
  partitionPartsOf,
  queryOf,
  TABLE_KINDS,
} from '@colonnade/catalog';
import { builtinRows } from '@colonnade/sql';
import { isDumping, remembering } from '../../../names/remembered.ts';
import type { BindingContext, NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { accessList, accessToRelation } from '../access-lists.ts';
import { viewDefinition } from '../definitions.ts';
import { expressionText } from '../index-definitions.ts';
import { hasPartitions, isPartition, linksOf, partitionAncestors } from '../inheritance.ts';
import { objectsOf, type Relation, roleName } from '../objects.ts';
import { HEAP_OID, ruleOid } from '../oids.ts';
import { methodOid, partClasses } from '../operator-classes.ts';
import { optionList, tableOptions } from '../options.ts';
import { partitionBoundDefinition } from '../partition-definitions.ts';
import { sizeOf } from '../sizes.ts';

type Listed = Relation & { readonly on?: Relation };

const TABLE_METHODS = Object.values(TABLE_KINDS)
  .flatMap(({ accessMethod }) => accessMethod ?? [])
  .map(({ oid, name }) => ({ oid, amname: name, amtype: 't' }));

export const isView = ({ table, isSystemView }: Relation): boolean => hasQuery(table) || !!isSystemView;
const isPopulated = ({ table }: Relation): boolean => !hasSegments(table) || table.materialized?.populated !== false;
const hasIndexes = ({ table }: Relation): boolean => indexesOf(table).length > 0;

function persistenceOf({ state }: NameContext, { table, on, sequence, namespace }: Listed): string {
  const stored =
    on?.table ?? table ?? (sequence?.identity ? state.tables.get(sequence.ownedBy?.table ?? -1) : undefined);
  return namespace.schema?.session ? 't' : (hasSegments(stored) ? stored : sequence)?.unlogged ? 'u' : 'p';
}

function relationKind(context: NameContext, relation: Relation): string {
  if (relation.sequence) return 'S';
  if (relation.composite) return 'c';
  if (relation.index) return hasPartitions(relation) ? 'I' : 'i';
  if (isMaterialized(relation.table)) return 'm';
  if (hasServer(relation.table) && isDumping(context)) return 'f';
  return isView(relation) ? 'v' : hasPartitions(relation) ? 'p' : 'r';
}

function accessMethodOf(context: NameContext, { table, index }: Relation, kind: string): number {
  if (index) return methodOid(index.method);
  if (kind !== 'r' && kind !== 'm') return 0;
  return table && !isDumping(context) ? (TABLE_KINDS[table.kind].accessMethod?.oid ?? 0) : HEAP_OID;
}

/** Clients look for foreign keys only on a table with triggers, which is how PostgreSQL enforces them. */
const withTriggers = remembering((context: NameContext): Set<Relation> => {
  const keyed = new Set(
    objectsOf(context).constraints.flatMap((key) => (key.kind === 'reference' ? [key.on, key.to.table] : [])),
  );
  for (const [partition, chain] of partitionAncestors(context))
    if (chain.some((above) => keyed.has(above))) keyed.add(partition);
  return keyed;
});

function classRows(context: BindingContext): SystemRow[] {
  const parents = new Set(linksOf(context).map(({ parent }) => parent));
  return objectsOf(context).relations.map((relation: Listed) => {
    const { oid, name, namespace, owner, table, on } = relation;
    const relkind = relationKind(context, relation);
    const granted = table ?? relation.sequence;
    return {
      oid,
      relname: name,
      relnamespace: namespace.oid,
      reltype: table || relation.composite ? oid : 0,
      relowner: oidOf(owner),
      relam: accessMethodOf(context, relation, relkind),
      relpages: (now) => sizeOf(now, table)?.pages,
      reltuples: (now) => sizeOf(now, on?.table ?? table)?.live ?? -1,
      relhasindex: hasIndexes(relation),
      relpersistence: persistenceOf(context, relation),
      relkind,
      relnatts: lastColumnOf(relation),
      relchecks: table ? checksOf(table).length : 0,
      relhasrules: !!queryOf(table),
      relhastriggers: withTriggers(context).has(relation),
      relhassubclass: parents.has(relation),
      relrowsecurity: table?.rowSecurity === true,
      relforcerowsecurity: table?.forceRowSecurity === true,
      relispopulated: isPopulated(relation),
      relreplident: table && 'rpm'.includes(relkind) ? (hasSegments(table) && table.replicaIdentity?.[0]) || 'd' : 'n',
      relispartition: isPartition(relation),
      relacl: (now) => accessList(now, granted && accessToRelation(now, granted)),
      reloptions: (now) => tableOptions(table, !isDumping(now)) ?? optionList(relation.index?.parameters),
      relpartbound: (now) => partitionBoundDefinition(now, table),
    };
  });
}

/** The columns that have been dropped keep their numbers. */
export const lastColumnOf = ({ table, columns }: Relation): number =>
  table && 'lastColumnId' in table ? table.lastColumnId : (columns.at(-1)?.id ?? 0);

function partitionedRows(context: BindingContext): SystemRow[] {
  return objectsOf(context).tables.flatMap(({ oid, table }) => {
    if (!table || !isPartitioned(table)) return [];
    const { kind } = table.partitionBy;
    const parts = partitionPartsOf(table.partitionBy);
    const fallback = childrenOf(context.state, table.id).find(({ partition }) => partition === 'default');
    const { classes, collations } = partClasses(context, table, parts, kind === 'hash' ? 'hash' : 'btree');
    const expressions = parts.flatMap(({ expression }) =>
      expression ? expressionText(context, expression, table) : [],
    );
    return {
      partrelid: oid,
      partstrat: { range: 'r', values: 'l', hash: 'h' }[kind],
      partnatts: parts.length,
      partdefid: fallback && oidOf(fallback.id),
      partattrs: parts.map(({ column }) => column ?? 0),
      partclass: classes,
      partcollation: collations,
      partexprs: expressions.join(', ') || undefined,
    };
  });
}

const listing = (
  name: string,
  noun: string,
  test: (relation: Relation) => boolean,
  more: (context: NameContext, relation: Relation) => SystemRow,
): SystemTable =>
  catalogTable(name, (context) =>
    objectsOf(context)
      .tables.filter(test)
      .map((relation) => ({
        schemaname: relation.namespace.name,
        [`${noun}name`]: relation.name,
        [`${noun}owner`]: roleName(context, relation.owner),
        ...more(context, relation),
      })),
  );

export const RELATION_TABLES: readonly SystemTable[] = [
  catalogTable('pg_class', classRows, ['relpages', 'reltuples']),
  catalogTable('pg_am', () => [...builtinRows('pg_am'), ...TABLE_METHODS]),
  catalogTable('pg_inherits', (context) => {
    const parents = new Map<Relation, number>();
    return linksOf(context).map(({ child, parent }) => {
      parents.set(child, (parents.get(child) ?? 0) + 1);
      return { inhrelid: child.oid, inhparent: parent.oid, inhseqno: parents.get(child) };
    });
  }),
  catalogTable('pg_partitioned_table', partitionedRows),
  catalogTable('pg_rewrite', (context) =>
    objectsOf(context)
      .tables.filter(({ table }) => queryOf(table))
      .map((view) => ({
        ...{ oid: ruleOid(view.oid), rulename: '_RETURN', ev_class: view.oid, ev_type: '1', ev_enabled: 'O' },
        ...{ is_instead: true, ev_qual: '<>', ev_action: (now: BindingContext) => viewDefinition(now, view) },
      })),
  ),
  listing(
    'pg_tables',
    'table',
    (relation) => !isView(relation) && !isMaterialized(relation.table),
    (context, table) => ({
      hasindexes: hasIndexes(table),
      hasrules: false,
      hastriggers: withTriggers(context).has(table),
      rowsecurity: table.table?.rowSecurity === true,
    }),
  ),
  listing(
    'pg_matviews',
    'matview',
    ({ table }) => isMaterialized(table),
    (_, view) => ({
      hasindexes: hasIndexes(view),
      ispopulated: isPopulated(view),
      definition: (now) => viewDefinition(now, view),
    }),
  ),
  listing('pg_views', 'view', isView, (_, view) => ({ definition: (now) => viewDefinition(now, view) })),
];
