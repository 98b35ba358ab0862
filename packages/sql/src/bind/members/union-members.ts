import { hasSegments, lookupColumns, type StoredTable } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import { and, TRUE } from '../../functions/index.ts';
import type { AlikeTables } from '../../plan/alike.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { isPast } from '../../plan/past.ts';
import type { BindContext, Relation } from '../context.ts';
import { withBounds } from './bounded-members.ts';
import { memberConstraints } from './constraints.ts';

type Merge = Extract<Relation, { kind: 'merge' }>;

interface Member {
  readonly relation: Relation;
  /** Over the union's columns. */
  readonly constraint?: Expression | undefined;
}

/** The members of a union with these columns. Those that are stored alike become one. */
export function unionMembers(merge: Merge, columns: readonly Column[], context: BindContext): Member[] {
  const groups = groupBy(separateMembers(merge, columns, context), (member) => {
    const table = storedTableOf(member);
    return table ? likenessOf(table) : member;
  });
  return [...groups.values()].map((group) => {
    if (group.length > 1) return asOne(merge, group, columns);
    const { relation, constraint } = present(group[0]);
    if (!constraint || constraint === TRUE) return { relation, constraint };
    return { relation: withBounds(relation, { parent: merge.name, constraint, columns }), constraint };
  });
}

/** The partitions of a partition are members themselves. */
export function separateMembers(merge: Merge, columns: readonly Column[], context: BindContext): Member[] {
  const constraints = memberConstraints(merge.members, columns, merge.partitioned, context);
  return merge.members.flatMap(({ relation }, at) => {
    const outer = constraints[at];
    if (relation.kind !== 'merge' || !merge.only) return { relation, constraint: outer };
    return separateMembers(relation, columns, context).map((inner) => ({
      ...inner,
      constraint: and([outer ?? TRUE, inner.constraint ?? TRUE]),
    }));
  });
}

function storedTableOf({ relation }: Member): StoredTable | undefined {
  return relation.kind === 'table' && hasSegments(relation.table) && !isPast(relation.table)
    ? relation.table
    : undefined;
}

const likenesses = new WeakMap<StoredTable, string>();

/** All that a plan or a scan takes from a table's definition. */
function likenessOf(table: StoredTable): string {
  const known = likenesses.get(table);
  if (known) return known;
  const columns = table.columns.map(({ id, name, type, notNull, missing }) => [id, name, type, notNull, missing]);
  const indexed = lookupColumns(table).sort();
  const likeness = JSON.stringify([columns, table.placement, table.sortKey, indexed]);
  likenesses.set(table, likeness);
  return likeness;
}

function asOne(merge: Merge, group: readonly Member[], columns: readonly Column[]): Member {
  const tables = group.map((member) => present(storedTableOf(member)));
  const first = present(tables[0]);
  const byName = new Map(columns.map((column) => [column.name, column]));
  const table: AlikeTables = {
    ...first,
    name: merge.name,
    // A key is unique within each of them, and may be in several.
    indexes: [{ kind: 'index', name: merge.name, columns: lookupColumns(first) }],
    checks: [],
    numbered: tables.map(({ id }) => id),
    alike: tables.map(({ id, name }, at) => ({ id, name, constraint: group[at]?.constraint })),
    constrained: new Map(
      first.columns.flatMap(({ id, name }) => (byName.has(name) ? [[id, present(byName.get(name))]] : [])),
    ),
  };
  return { relation: { kind: 'table', schema: merge.schema, name: '', columns: table.columns, table } };
}
