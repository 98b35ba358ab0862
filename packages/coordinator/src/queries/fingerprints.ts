// The members of a replica table must be equal. A fingerprint is a row count and a 128-bit sum of row hashes.

import { dataOf, familyOf, hasSegments, type Table } from '@colonnade/catalog';
import type { DistributedPlan } from '@colonnade/planner';
import { ColonnadeError, present } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import { LRUCache } from 'lru-cache';
import { labelOf } from '../names/lookup.ts';
import { policiesOn, relationOf, unguardedRelation } from '../names/relations.ts';
import type { ReadContext } from '../session/contexts.ts';
import { ownQuery } from './own-query.ts';
import { firstRow } from './run-query.ts';

/** By the version of a member table's rows, which names its cluster. */
const cache = new LRUCache<string, readonly string[]>({ max: 1000 });

export async function checkMixedReplicas(context: ReadContext, mixed: DistributedPlan['mixedReplicas']): Promise<void> {
  const table = (id: number): Table => present(context.state.tables.get(id));
  await Promise.all(mixed.map((replica) => checkEqual(context, table(replica.table), replica.members.map(table))));
}

export async function checkEqual(context: ReadContext, replica: Table, members: readonly Table[]): Promise<void> {
  const difference = await differenceAmong(context, replica, members);
  if (difference) throw difference;
}

export async function differenceAmong(
  context: ReadContext,
  replica: Table,
  members: readonly Table[],
): Promise<ColonnadeError | undefined> {
  const prints = await Promise.all(members.map((member) => fingerprint(context, replica, member)));
  const other = prints.findIndex((print) => print.join() !== prints[0]?.join());
  if (other < 0) return undefined;
  const [a, b] = [0, other].map((position) => ({ name: members[position]?.name, rows: prints[position]?.[0] }));
  return new ColonnadeError(
    '55000',
    `members "${a?.name}" and "${b?.name}" of ${labelOf(replica)} hold different rows`,
    {
      detail: context.rights.readsAll(replica)
        ? `"${a?.name}" has ${a?.rows} rows, and "${b?.name}" has ${b?.rows}.`
        : undefined,
      hint: 'Make them equal, or take one out with ALTER TABLE … DROP TABLE.',
    },
  );
}

/** Differs whenever the table's rows may. Those that a policy shows may change with no write. */
export function versionOf(context: ReadContext, table: Table): string | undefined {
  if (!hasSegments(table) || table.materialized?.live || table.rowSecurity || context.transaction.actions.length > 0)
    return undefined;
  const family = familyOf(context.state, table);
  if (family.some((table) => !hasSegments(table))) return undefined;
  // A parent is defined again whenever a child comes or goes.
  const changes = family.map(({ id }) => dataOf(context.state, id)).flatMap((data) => [data.writtenAt, data.definedAt]);
  return `${context.identityOf(table)}:${Math.max(...changes)}`;
}

async function fingerprint(context: ReadContext, replica: Table, member: Table): Promise<readonly string[]> {
  const version =
    member.kind === 'remote' && !member.rowSecurity
      ? await context.remotes.versionOf(member)
      : versionOf(context, member);
  const key = JSON.stringify([version, replica.columns, context.environment.timeZone]);
  const cached = cache.get(key);
  if (cached) return cached;
  // Each value goes with its length, so that no two rows read alike.
  const values = replica.columns.map(({ name }) => `${quoteIdentifier(name)}::text`);
  const row = `concat(${values.map((value) => `length(${value}) || ':' || ${value}`).join(", ',', ")})`;
  const sql = `SELECT count(*), sum(hash_low(r)), sum(hash_high(r)) FROM (SELECT ${row} AS r FROM member)`;
  const read = policiesOn(context, member, replica.owner) ? relationOf : unguardedRelation;
  const query = ownQuery(context, sql, { member: read(context, member, 0, replica.owner) });
  const print = present(await firstRow(context, query)).map(String);
  if (version !== undefined) cache.set(key, print);
  return print;
}
