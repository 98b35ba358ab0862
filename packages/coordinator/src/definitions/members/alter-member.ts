import {
  canBeMember,
  closureOf,
  hasMembers,
  hasSegments,
  type MergeTable,
  type Partition,
  put,
  type ReplicaTable,
  sameType,
  type Table,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { type Column, not, type Plan } from '@colonnade/sql';
import {
  labelOf,
  lookUpTable,
  noSuchTable,
  requireControl,
  requireSelectable,
  requireTable,
  schemaOf,
} from '../../names/lookup.ts';
import { tableUnder, unguardedRelation } from '../../names/relations.ts';
import { fenceWrites } from '../../queries/fences.ts';
import { checkEqual } from '../../queries/fingerprints.ts';
import { ownQuery } from '../../queries/own-query.ts';
import { firstRow } from '../../queries/run-query.ts';
import type { BindingContext, ReadContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { isDivided, type PartitionRule, partitionColumn, ruleHolds, rulesAbove } from '../../tables/partitions.ts';
import { definePartition } from '../../tables/shares.ts';
import { checkNoCycle } from './cycles.ts';

type Parent = MergeTable | ReplicaTable;

export async function alterMember(context: WriteContext, statement: StatementOf<'alterMember'>): Promise<Result> {
  const parent = requireTable(context, statement.parent, 'control');
  if (!hasMembers(parent)) throw new ColonnadeError('42809', `${labelOf(parent)} is not a merge or replica table`);
  const table = lookUpTable(context, statement.member);
  if (!table) throw noSuchTable(statement.member);
  const others = parent.members.filter((member) => member.table !== table.id);
  const isMember = others.length < parent.members.length;
  if (isMember === (statement.action === 'add')) {
    throw new ColonnadeError(
      isMember ? '42710' : '42704',
      `${labelOf(table)} is ${isMember ? 'already' : 'not'} a member of ${labelOf(parent)}`,
    );
  }
  const rest = { ...parent, members: others };
  if (statement.action === 'drop') {
    context.transaction.add([put('tables', rest)]);
    if (isDivided(parent)) fenceWrites(context, table);
  } else await admitMember(context, rest, table, statement);
  return { tag: 'ALTER TABLE' };
}

async function admitMember(
  context: ReadContext,
  parent: Parent,
  table: Table,
  statement: StatementOf<'alterMember'>,
): Promise<void> {
  requireSelectable(context, statement.member);
  tableUnder(context, parent, table.id, 'select');
  if (!canBeMember(table) || schemaOf(context, table).session)
    throw new ColonnadeError('42809', `${labelOf(table)} cannot be a member`);
  checkColumns(parent, table);
  const member = { table: table.id, partition: partitionFor(context, parent, table, statement) };
  const wider = { ...parent, members: [...parent.members, member] };
  const own = isDivided(wider) ? [{ parent: wider, position: parent.members.length }] : [];
  const rules = [...own, ...rulesAbove(context.state, parent)];
  // Otherwise the member would be read with privileges that are not the caller's, or be bound by another's rules.
  if (rules.length > 0 || !context.rights.actsAs(parent.owner)) requireControl(context, table);
  await checkNoCycle(context, table, parent);
  if (table.kind === 'remote') await context.remotes.versionOf(table);
  for (const rule of rules) await checkRows(context, table, rule);
  const [first] = parent.members;
  if (parent.kind === 'replica' && first)
    await checkEqual(context, parent, [tableUnder(context, parent, first.table, 'select'), table]);
  const bound = rules.length > 0 ? closureOf(context.state, table).filter(hasSegments) : [];
  for (const stored of bound) requireControl(context, stored);
  // They are put again, so that this conflicts with whatever gives one of them a child.
  context.transaction.add(bound.map((stored) => put('tables', stored)));
  context.transaction.add(bound.map(({ id }) => ({ kind: 'constrain', table: id, checked: true })));
  context.transaction.add([put('tables', wider)]);
}

function checkColumns(parent: Parent, table: Table): void {
  const mismatch = (problem: string): ColonnadeError =>
    new ColonnadeError('42804', `${labelOf(table)} does not fit ${labelOf(parent)}: ${problem}`);
  for (const { name, type } of parent.columns) {
    const own = table.columns.find((column) => column.name === name);
    if (!own) throw mismatch(`it has no column "${name}"`);
    if (!sameType(own.type, type))
      throw mismatch(`its column "${name}" is ${typeName(own.type)}, not ${typeName(type)}`);
  }
  const extra = table.columns.find(({ name }) => !parent.columns.some((column) => column.name === name));
  if (extra) throw mismatch(`it has the extra column "${extra.name}"`);
}

function partitionFor(
  context: BindingContext,
  parent: Parent,
  table: Table,
  { partition }: StatementOf<'alterMember'>,
): Partition | undefined {
  if (!isDivided(parent)) {
    if (partition) throw new ColonnadeError('42P17', `${labelOf(parent)} is not partitioned`);
    return undefined;
  }
  if (partition) return definePartition(context, parent, partition, table.name) as Partition;
  throw new ColonnadeError('42P17', `${labelOf(parent)} is partitioned, so a member needs AS PARTITION`);
}

async function checkRows(context: ReadContext, table: Table, rule: PartitionRule): Promise<void> {
  const rows = ownQuery(context, 'SELECT * FROM member', { member: unguardedRelation(context, table) });
  const column = (name: string): Column => present(rows.columns[rows.names.indexOf(name)]);
  const outside: Plan = { kind: 'filter', input: rows.plan, condition: not(ruleHolds(context, rule, column)) };
  const { name } = partitionColumn(rule.parent);
  const row = await firstRow(context, { plan: outside, columns: [column(name)] });
  if (!row) return;
  throw new ColonnadeError('23514', `${labelOf(table)} has rows outside its partition of ${labelOf(rule.parent)}`, {
    detail: `In one of them, ${name} is ${row[0] ?? 'NULL'}.`,
  });
}
