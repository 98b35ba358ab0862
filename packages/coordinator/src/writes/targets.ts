// Which tables a write reaches.

import {
  childrenOf,
  isMaterialized,
  isPartitioned,
  isWritable,
  leavesOf,
  type StoredTable,
  type Table,
  tableKindOf,
  unitesMembers,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { labelOf } from '../names/lookup.ts';
import { policiesOn, tableUnder } from '../names/relations.ts';
import type { NameContext } from '../session/contexts.ts';
import { isDivided, type PartitionedMember, partitionsOf } from '../tables/partitions.ts';

const VERBS = { insert: 'insert into', update: 'update', delete: 'delete from', truncate: 'truncate' };
export type Write = keyof typeof VERBS;

export function requireWritable(table: Table, write: Write): StoredTable {
  if (isWritable(table)) return table;
  const code = isMaterialized(table) ? '42809' : '55000';
  throw new ColonnadeError(code, `cannot ${VERBS[write]} ${labelOf(table)}: ${tableKindOf(table).readOnly}`);
}

export function checkWritable(table: Table): void {
  if (!isDivided(table)) requireWritable(table, 'insert');
}

/** A merge table writes its members with its owner's privileges. A parent needs none on its children. */
export function writableMembers(context: NameContext, table: Table, write: Write): PartitionedMember[] {
  if (!isDivided(table)) return [];
  const members = partitionsOf(context.state, table);
  for (const { table: member } of unitesMembers(table) ? members : []) {
    tableUnder(context, table, member.id, write);
    if (write !== 'truncate' && policiesOn(context, member, table.owner))
      throw unsupported(`writing through ${labelOf(table)}, whose owner is under the policies of "${member.name}",`);
  }
  return members;
}

/** The tables that hold the target's rows. Those of a parent may be foreign. */
export function holdersOf(context: NameContext, target: Table, write: Write, only = false): Table[] {
  if (only && unitesMembers(target)) throw unsupported('ONLY on a merge table');
  if (isWritable(target)) return leavesOf(context.state, target).filter((table) => !only || table === target);
  if (!isDivided(target)) return [requireWritable(target, write)];
  const members = writableMembers(context, target, write).map(({ table }) => table);
  if (members.length === 0)
    throw new ColonnadeError('55000', `cannot ${VERBS[write]} ${labelOf(target)}: it has no members`);
  const parent = members.find((member) => !isPartitioned(member) && childrenOf(context.state, member.id).length > 0);
  if (parent && write === 'update')
    throw unsupported(`an UPDATE through a merge table of the children of "${parent.name}"`);
  return [...new Set(members.flatMap((member) => holdersOf(context, member, write)))];
}

/** The same, where they must all be stored here. */
export function storedTablesOf(context: NameContext, target: Table, write: Write, only = false): StoredTable[] {
  return holdersOf(context, target, write, only).map((table) => requireWritable(table, write));
}
