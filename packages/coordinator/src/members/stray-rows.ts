// A query does not read a member whose bounds rule it out, so only a check finds all the rows that are outside them.
import {
  ancestorsOf,
  BIGINT,
  type Catalog,
  type ClusterState,
  mappingFor,
  qualifiedName,
  type Table,
  usersOf,
} from '@colonnade/catalog';
import { type admin, present, query, toColonnadeError } from '@colonnade/protocol';
import { and, type Column, memberConstraints, not, type Plan } from '@colonnade/sql';
import { Call } from '../call.ts';
import type { StatementContext } from '../context.ts';
import { bindContext, relationOf } from '../names/relations.ts';
import { ownQuery } from '../queries/own-query.ts';
import { firstRow } from '../queries/run-query.ts';
import type { Services } from '../services.ts';
import type { Login } from '../session/caller.ts';
import { ruleHolds, rulesAbove } from './partitions.ts';

/** Adds to an admin's report the remote and foreign members that have such rows, and those that could not be read. */
export async function withStrayRows(
  report: admin.CheckReport,
  { services, state, login }: { services: Services; state: ClusterState; login: Login },
  signal: AbortSignal,
): Promise<admin.CheckReport> {
  const [problems, unchecked] = [[...report.problems], [...report.unchecked]];
  for (const { id, schema } of [...state.tables.values()].filter((table) => isBoundElsewhere(state, table))) {
    const table = qualifiedName(state, id);
    const { name: database } = present(state.databases.get(present(state.schemas.get(schema)).database));
    const caller = { login, database, session: undefined, signal, keepsTime: true };
    const call = new Call(services, caller, query.Query.create(), `a check of the bounds of ${table}`);
    try {
      const rows = await countStrayRows(await call.context(), id);
      if (rows > 0) problems.push({ table, node: '', problem: 'stray', segments: 0, rows, repaired: false });
    } catch (error) {
      signal.throwIfAborted();
      unchecked.push(`the bounds of ${table}: ${toColonnadeError(error).message}`);
    } finally {
      call.close();
    }
  }
  return { ...report, problems, unchecked };
}

function isBoundElsewhere(catalog: Catalog, table: Table): boolean {
  if (table.kind !== 'remote' && table.kind !== 'foreign') return false;
  const isCheckedChild = table.kind === 'foreign' && table.checks.length > 0 && !!table.parents?.length;
  return isCheckedChild || rulesAbove(catalog, table).length > 0;
}

async function countStrayRows(context: StatementContext, id: number): Promise<number> {
  const { state } = context;
  const table = state.tables.get(id);
  if (!table) return 0;
  const member = relationOf(context, table, 0, readerOf(context, table));
  const rows = ownQuery(context, 'SELECT * FROM member', { member });
  const column = (name: string): Column => present(rows.columns[rows.names.indexOf(name)]);
  // A child's checks prune it, and so do those of the partitions that it is in.
  const children = [table, ...ancestorsOf(state, table).filter(({ partition }) => partition)]
    .filter(({ parents }) => parents?.length)
    .map((checked) => ({ checked }));
  const named = rows.names.map((name) => ({ ...column(name), name }));
  const checks = memberConstraints(children, named, undefined, bindContext(context)).flatMap((own) => own ?? []);
  const bounds = rulesAbove(state, table).map((rule) => ruleHolds(state, rule, column));
  const input: Plan = { kind: 'filter', input: rows.plan, condition: not(and([...bounds, ...checks])) };
  const count = context.newColumn('count', BIGINT);
  const call = { name: 'count', args: [], type: BIGINT, distinct: false, order: [] };
  const plan: Plan = { kind: 'aggregate', input, groups: [], aggregates: [{ column: count, call }] };
  return Number((await firstRow(context, { plan, columns: [count] }))?.[0]);
}

/** A merge table reads with its owner's user mapping. The admin who checks need not have one. */
function readerOf({ state, actor }: StatementContext, table: Table): number | undefined {
  if (table.kind !== 'foreign') return undefined;
  const server = present(state.servers.get(table.server));
  const owners = usersOf(state, table.id).flatMap((user) => ('members' in user ? [user.owner] : []));
  return [...owners, actor.id, table.owner, ...server.mappings.map(({ role }) => role)].find((role) =>
    mappingFor(server, role),
  );
}
