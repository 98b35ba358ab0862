// Giving a table that exists a parent, and taking it away. A parent is put again whenever a child comes or goes, so that
// of two transactions that change one family, only the first commits.

import {
  ancestorsOf,
  type Child,
  childrenOf,
  familyOf,
  isPartitioned,
  type PartitionedTable,
  parentsOf,
  put,
  type StoredTable,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { TableChange, TableName } from '@colonnade/sql';
import { lookUpTable, noSuchTable, requireTable } from '../../names/lookup.ts';
import { fenceWrites } from '../../queries/fences.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../../session/contexts.ts';
import { keptAsOwn } from '../../tables/inherit.ts';
import { definePartition } from '../../tables/shares.ts';
import { addPartition, bindToRules } from '../../writes/add-partition.ts';
import { checkRetained } from '../../writes/retention.ts';
import { attachedTo, detachedFrom } from '../references/partition-references.ts';
import { movePartition } from '../tables/place.ts';
import { redefine } from '../tables/redefine.ts';
import { checkHasAll, checkSameLifetime, requireChild, requireInheritable, wrongKind } from './fit.ts';
import { inherited, passDown } from './pass-down.ts';

function requirePartitioned(table: Table): PartitionedTable {
  if (isPartitioned(table)) return table;
  throw new ColonnadeError('42P17', `table "${table.name}" is not partitioned`);
}

function checkNotAbove(context: NameContext, child: Table, parent: Table): void {
  if ([parent, ...ancestorsOf(context.state, parent)].some(({ id }) => id === child.id))
    throw new ColonnadeError('42P07', 'circular inheritance not allowed');
}

export async function attach(
  context: WriteContext,
  table: Table,
  change: TableChange & { kind: 'attach' },
): Promise<void> {
  const parent = requirePartitioned(table);
  const old = requireChild(requireTable(context, change.table, 'control'));
  const partition = definePartition(context, parent, change.partition, old.name);
  if (old.partition) throw wrongKind(`"${old.name}" is already a partition`);
  if (old.parents?.length || (!isPartitioned(old) && childrenOf(context.state, old.id).length > 0))
    throw wrongKind('cannot attach a table that has a parent or children by inheritance as a partition');
  checkNotAbove(context, old, parent);
  checkSameLifetime(context, parent, old);
  checkHasAll(context, parent, old);
  const given = new Set(parent.checks.map(({ name }) => name));
  const child: Child = {
    ...attachedTo(context.state, parent, old),
    parents: [parent.id],
    partition,
    columns: old.columns.map((column) => ({ ...column, inherited: true })),
    checks: old.checks.map((check) => (given.has(check.name) ? { ...check, inherited: true } : check)),
  };
  checkRetained(context, child);
  await addPartition(context, child);
  await bindToRules(context, child, ({ name }) => `partition constraint of relation "${name}" is violated by some row`);
  await redefine(context, child, inherited(context, child));
  await passDown(context, child.id, false);
  await movePartition(context, parent, child.id);
}

export function detach(context: DefinitionContext, table: Table, name: TableName): void {
  const parent = requirePartitioned(table);
  const child = requireTable(context, name, 'control');
  if (child.parents?.[0] !== parent.id)
    throw new ColonnadeError('42P01', `relation "${child.name}" is not a partition of relation "${parent.name}"`);
  release(context, parent, detachedFrom(context.state, parent, child as Child));
}

export async function addParent(context: WriteContext, table: Table, name: TableName): Promise<void> {
  const old = requireChild(table);
  if (old.partition || isPartitioned(old))
    throw wrongKind(`cannot change inheritance of a ${old.partition ? 'partition' : 'partitioned table'}`);
  const parent = requireInheritable(context, name);
  checkNotAbove(context, old, parent);
  if (old.parents?.includes(parent.id))
    throw new ColonnadeError('42P07', `relation "${parent.name}" would be inherited from more than once`);
  checkSameLifetime(context, parent, old);
  checkHasAll(context, parent, old);
  const child = { ...old, parents: [...(old.parents ?? []), parent.id] };
  context.transaction.add([put('tables', parent), put('tables', child)]);
  await bindToRules(
    context,
    child,
    ({ name }) => `relation "${name}" has rows outside the partition that "${parent.name}" is`,
  );
}

export function dropParent(context: DefinitionContext, table: Table, name: TableName): void {
  if (table.partition) throw wrongKind('cannot change inheritance of a partition');
  const named = lookUpTable(context, name);
  if (!named) throw noSuchTable(name);
  const parent = parentsOf(context.state, table).find(({ id }) => id === named.id);
  if (!parent)
    throw new ColonnadeError('42P01', `relation "${named.name}" is not a parent of relation "${table.name}"`);
  release(context, parent, table as Child);
}

/** Rows that are on their way through the parent may no longer commit: they would not be found where they were put. */
function release(context: DefinitionContext, parent: StoredTable, child: Child): void {
  const { transaction } = context;
  const parents = child.parents?.filter((id) => id !== parent.id);
  const alone = { ...child, parents: parents?.length ? parents : undefined, partition: undefined };
  transaction.add([put('tables', parent), put('tables', alone)]);
  const family = familyOf(context.state, alone).map((member) => keptAsOwn(context.state, member as Child));
  transaction.add(family.map((member) => put('tables', member)));
  fenceWrites(context, alone);
}
