// Another server does not know a member table's bounds, and can take rows that are outside them.

import {
  ancestorsOf,
  BIGINT,
  type Catalog,
  canHaveParents,
  hasMembers,
  hasServer,
  isExternal,
  mappingFor,
  type Table,
  usersOf,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { and, COUNT_ROWS, type Column, memberConstraints, not, type Plan } from '@colonnade/sql';
import { bindContext, unguardedRelation } from '../names/relations.ts';
import { ownQuery } from '../queries/own-query.ts';
import { firstRow } from '../queries/run-query.ts';
import type { NameContext, ReadContext } from '../session/contexts.ts';
import { ruleHolds, rulesAbove } from '../tables/partitions.ts';

export function isBoundElsewhere(catalog: Catalog, table: Table): boolean {
  if (!isExternal(table)) return false;
  const isCheckedChild = canHaveParents(table) && table.checks.length > 0 && !!table.parents?.length;
  return isCheckedChild || rulesAbove(catalog, table).length > 0;
}

export async function countStrayRows(context: ReadContext, table: Table): Promise<number> {
  const { state } = context;
  const member = unguardedRelation(context, table, 0, readerOf(context, table));
  const rows = ownQuery(context, 'SELECT * FROM member', { member });
  const column = (name: string): Column => present(rows.columns[rows.names.indexOf(name)]);
  // A child's checks prune it, and so do those of the partitions that it is in.
  const children = [table, ...ancestorsOf(state, table).filter(({ partition }) => partition)]
    .filter(({ parents }) => parents?.length)
    .map((checked) => ({ checked }));
  const named = rows.names.map((name) => ({ ...column(name), name }));
  const checks = memberConstraints(children, named, undefined, bindContext(context)).flatMap((own) => own ?? []);
  const bounds = rulesAbove(state, table).map((rule) => ruleHolds(context, rule, column));
  const input: Plan = { kind: 'filter', input: rows.plan, condition: not(and([...bounds, ...checks])) };
  const count = context.newColumn('count', BIGINT);
  const plan: Plan = { kind: 'aggregate', input, groups: [], aggregates: [{ column: count, call: COUNT_ROWS }] };
  return Number((await firstRow(context, { plan, columns: [count] }))?.[0]);
}

/** A merge table reads with its owner's user mapping. The admin who checks need not have one. */
function readerOf({ state, actor }: NameContext, table: Table): number | undefined {
  if (!hasServer(table)) return undefined;
  const server = present(state.servers.get(table.server));
  const owners = usersOf(state, table.id).flatMap((user) => (hasMembers(user) ? [user.owner] : []));
  return [...owners, actor.id, table.owner, ...server.mappings.map(({ role }) => role)].find((role) =>
    mappingFor(server, role),
  );
}
