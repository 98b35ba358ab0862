// Fits objects of the past, or copies of objects, into today's catalog. It decides, and changes nothing.
import { ColonnadeError, present } from '@colonnade/protocol';
import { type ClusterState, currentLayout } from '../cluster.ts';
import { withCurrentTypes } from '../defined-types.ts';
import { ownedAmong, standingAmong } from '../detached.ts';
import { kindIn, OBJECT_COLLECTIONS } from '../kinds/registry.ts';
import { policiesOf, type RowPolicy } from '../kinds/row-policies.ts';
import type { Listed } from '../listed.ts';
import { findObject, labelOfObject, objectsOf, partsOf, referencesOf, requiredBy } from '../objects.ts';
import type { Segment } from '../segments.ts';
import type { Sequence } from '../sequences/sequence.ts';
import { hasSegments } from '../table-kinds.ts';
import { PUBLIC_ROLE, type StoredTable, type Table } from '../tables.ts';

/** These are bound to other systems, which know nothing of a copy. */
const NEVER_REVIVED: readonly string[] = ['publications', 'subscriptions', 'cubeClusters', 'cubeMembers'];

/**
 * These objects of `then`, with their parts, and with the types, functions and sequences that they need and that are gone.
 * A view or the like that no longer fits is left out, but never a table with rows.
 */
export function withAllNeeded(
  now: ClusterState,
  then: ClusterState,
  wanted: readonly Listed[],
  notice: (text: string) => void,
): Listed[] {
  const ids = new Set(wanted.map(({ object }) => object.id));
  const parts = partsOf(objectsOf(then), ids);
  const chosen = new Map([...wanted, ...parts].map((listed) => [listed.object.id, withOwnIdentity(listed, ids)]));
  for (const listed of chosen.values()) {
    if (NEVER_REVIVED.includes(listed.collection) || isForNobody(now, listed)) chosen.delete(listed.object.id);
    else
      for (const id of kindIn(listed.collection).needs?.(listed.object) ?? []) {
        const gone = !chosen.has(id) && !findObject(now, id) && findObject(then, id);
        if (gone && gone.collection === 'sequences')
          chosen.set(id, { ...gone, object: { ...(gone.object as Sequence), ownedBy: undefined } });
        else if (gone && gone.collection !== 'tables') chosen.set(id, gone);
      }
  }
  // A part whose whole is left out must not be put on the original.
  const hasLostWhole = (listed: Listed): boolean =>
    parts.includes(listed) &&
    !kindIn(listed.collection)
      .partOf?.(listed.object)
      .some((id) => chosen.has(id));
  for (let size = Infinity; chosen.size < size; ) {
    size = chosen.size;
    for (const listed of chosen.values()) {
      if (hasLostWhole(listed)) chosen.delete(listed.object.id);
      const lacking = neededBy(listed).find((id) => !chosen.has(id) && !stillFits(now, then, id));
      if (lacking === undefined || !chosen.has(listed.object.id)) continue;
      const other = findObject(then, lacking);
      const reason = `${other ? labelOfObject(other) : 'something that it needs'} has been dropped or changed`;
      if (
        listed.collection === 'tables' &&
        hasSegments(listed.object as Table) &&
        !(listed.object as StoredTable).materialized
      )
        throw new ColonnadeError('55000', `${labelOfObject(listed)} cannot be brought back, since ${reason}`);
      if (!parts.includes(listed) || listed.collection === 'rowPolicies')
        notice(`${labelOfObject(listed)} is left out, since ${reason}`);
      chosen.delete(listed.object.id);
      for (const policy of narrowedBy(then, listed))
        if (chosen.delete(policy.id)) notice(`policy "${policy.name}" is left out too, as it would allow more rows`);
    }
  }
  const rank = ({ collection }: Listed): number => OBJECT_COLLECTIONS.indexOf(collection);
  return standingAlone(now, [...chosen.values()], notice).sort((a, b) => rank(a) - rank(b));
}

/** As after DETACH PARTITION, a child without its parent does not count with the parent's identity. */
function withOwnIdentity(listed: Listed, wanted: ReadonlySet<number>): Listed {
  if (listed.collection !== 'tables') return listed;
  const table = listed.object as Table;
  const columns = table.columns.map((column) =>
    wanted.has(column.identity?.from ?? table.id) ? column : { ...column, identity: undefined },
  );
  return { ...listed, object: { ...table, columns } };
}

function isForNobody({ roles }: ClusterState, { collection, object }: Listed): boolean {
  return collection === 'rowPolicies' && !(object as RowPolicy).roles.some((id) => id === PUBLIC_ROLE || roles.has(id));
}

/** The permissive policies of its table, if it is a restrictive one. */
function narrowedBy(then: ClusterState, { collection, object }: Listed): RowPolicy[] {
  const policy = collection === 'rowPolicies' ? (object as RowPolicy) : undefined;
  return policy?.restrictive ? policiesOf(then, policy.table).filter(({ restrictive }) => !restrictive) : [];
}

/** But for its owner, who can be replaced. A cube does not say what it needs. */
function neededBy(listed: Listed): number[] {
  if (listed.collection === 'cubes') return referencesOf(listed);
  const owner = kindIn(listed.collection).owner?.(listed.object);
  return requiredBy(listed).filter((id) => id !== owner);
}

/** Whether an object is there, and is still what others could rely on then. */
export function stillFits(now: ClusterState, then: ClusterState, id: number): boolean {
  const [today, old] = [findObject(now, id), findObject(then, id)];
  if (!today || !old || today.collection === 'cubeClusters') return false;
  if (today.collection === 'types' || today.collection === 'routines')
    return kindIn(today.collection).meet?.(today.object, old.object, now) !== undefined;
  const shapes = ({ object }: Listed): string[] =>
    today.collection === 'tables'
      ? (object as Table).columns.map((column) => JSON.stringify([column.id, column.type]))
      : [];
  return shapes(old).every((shape) => shapes(today).includes(shape));
}

/** Rows may have come and gone elsewhere meanwhile, so no table stays a child of one outside, or refers to one. */
function standingAlone(now: ClusterState, objects: readonly Listed[], notice: (text: string) => void): Listed[] {
  const tables = new Map(
    objects.flatMap(({ collection, object }) => (collection === 'tables' ? [[object.id, object as Table]] : [])),
  );
  const types = new Map([...now.types].filter(([id]) => !objects.some(({ object }) => object.id === id)));
  const alone = [...tables.values()].map((old): Table => {
    const table = withCurrentTypes(standingAmong(tables, old), types);
    if (!hasSegments(table)) return table;
    for (const { name, table: other } of table.references)
      if (!tables.has(other)) notice(`foreign key "${name}" of table "${table.name}" is left out`);
    return { ...table, references: table.references.filter((reference) => tables.has(reference.table)) };
  });
  const others = objects.flatMap(({ collection, object }): Listed | [] => {
    if (collection === 'tables') return [];
    return { collection, object: collection === 'sequences' ? ownedAmong(alone, object as Sequence) : object };
  });
  return [...others, ...alone.map((object): Listed => ({ collection: 'tables', object }))];
}

/** With a layout that has the shards of all these segments. Rows may have been rebalanced since it was defined so. */
export function placedFor<T extends StoredTable>(state: ClusterState, table: T, segments: readonly Segment[]): T {
  const { placement } = table;
  if (placement.kind !== 'sharded') return table;
  const newest = segments.reduce((most, { layout = 0 }) => Math.max(most, layout), placement.layout);
  if (newest > currentLayout(state).id)
    throw new ColonnadeError('40001', 'shards have been added since this transaction began');
  return { ...table, placement: { ...placement, layout: present(state.layouts.get(newest)).id } };
}
