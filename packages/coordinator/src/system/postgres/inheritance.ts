// Which relations are the children of which, as `pg_inherits` and the partition functions tell it.

import { isPartitioned, oidOf, unitesMembers } from '@colonnade/catalog';
import type { TreeColumn } from '@colonnade/sql';
import type { NameContext } from '../../session/contexts.ts';
import { type IndexRelation, objectsOf, type Relation } from './objects.ts';

type Listed = Relation & Partial<IndexRelation>;

/** A partitioned table, or an index of one. */
export function hasPartitions({ table, on }: Listed): boolean {
  const own = on?.table ?? table;
  return own !== undefined && isPartitioned(own);
}

export const isPartition = ({ table, index }: Relation): boolean => !!(table?.partition ?? index?.partOf);

export interface Link {
  readonly child: Relation;
  readonly parent: Relation;
}

/** Between the relations that the user may use. A merge table reads its members as a parent reads its children. */
export function linksOf(context: NameContext): Link[] {
  const { tables, indexes } = objectsOf(context);
  const byOid = new Map(tables.map((table) => [table.oid, table]));
  const byName = new Map(indexes.map((index) => [`${index.on.oid} ${index.name}`, index]));
  const link = (child?: Relation, parent?: Relation): Link[] => (child && parent ? [{ child, parent }] : []);
  return [
    ...tables.flatMap((child) => (child.table?.parents ?? []).flatMap((id) => link(child, byOid.get(oidOf(id))))),
    ...tables.flatMap((parent) =>
      (unitesMembers(parent.table) ? parent.table.members : []).flatMap(({ table }) =>
        link(byOid.get(oidOf(table)), parent),
      ),
    ),
    ...indexes.flatMap((child) =>
      link(child, byName.get(`${oidOf(child.on.table?.parents?.[0] ?? 0)} ${child.index.partOf}`)),
    ),
  ];
}

/** For each partition or partitioned relation, itself and then those above it. */
export function partitionAncestors(context: NameContext): Map<Relation, Relation[]> {
  const links = linksOf(context).filter(({ parent }) => hasPartitions(parent));
  const parents = new Map(links.map(({ child, parent }) => [child, parent]));
  const chain = (relation: Relation | undefined): Relation[] =>
    relation ? [relation, ...chain(parents.get(relation))] : [];
  const relations = objectsOf(context).relations.filter((relation) => isPartition(relation) || hasPartitions(relation));
  return new Map(relations.map((relation) => [relation, chain(relation)]));
}

/** One column of `pg_partition_tree`, as the text of an array for each top of a tree. */
export function partitionTrees(context: NameContext, column: TreeColumn): [number, string][] {
  const chains = [...partitionAncestors(context)].sort(([, a], [, b]) => a.length - b.length);
  const trees = new Map<number, unknown[]>(chains.map(([{ oid }]) => [oid, []]));
  for (const [relation, chain] of chains) {
    const row = { relid: relation.oid, parentrelid: chain[1]?.oid ?? 'NULL', isleaf: !hasPartitions(relation) };
    for (const [level, top] of chain.entries()) trees.get(top.oid)?.push({ ...row, level }[column]);
  }
  return [...trees].map(([oid, values]) => [oid, `{${values}}`]);
}
