// A query reads only the member tables that it needs, so only a check finds all that is wrong with the others.

import { type ClusterState, qualifiedName, type Table } from '@colonnade/catalog';
import { type admin, present, query, toColonnadeError } from '@colonnade/protocol';
import { Call } from '../calls/call.ts';
import type { CallServices } from '../calls/open-statement.ts';
import { differenceAmong } from '../queries/fingerprints.ts';
import type { Login } from '../session/caller.ts';
import type { ReadContext } from '../session/contexts.ts';
import { countStrayRows, isBoundElsewhere } from './stray-rows.ts';

interface Checking {
  readonly services: CallServices;
  readonly state: ClusterState;
  /** An admin's. */
  readonly login: Login;
  readonly signal: AbortSignal;
}

/** Adds to a report the members with rows outside their bounds, and the replica tables whose members differ. */
export async function checkMembers(report: admin.CheckReport, checking: Checking): Promise<admin.CheckReport> {
  const { services, state, login, signal } = checking;
  const [problems, unchecked] = [[...report.problems], [...report.unchecked]];
  for (const { id, schema } of [...state.tables.values()].filter((table) => isChecked(state, table))) {
    const table = qualifiedName(state, id);
    const { name: database } = present(state.databases.get(present(state.schemas.get(schema)).database));
    const caller = { login, database, session: undefined, signal, keepsTime: true };
    const call = new Call(services, caller, query.Query.create(), `a check of ${table}`);
    try {
      const found = await problemOf(await call.context(), id);
      if (found) problems.push({ ...found, table, node: '', segments: 0, repaired: false });
    } catch (error) {
      signal.throwIfAborted();
      unchecked.push(`${table}: ${toColonnadeError(error).message}`);
    } finally {
      call.close();
    }
  }
  return { ...report, problems, unchecked };
}

function isChecked(state: ClusterState, table: Table): boolean {
  return table.kind === 'replica' ? table.members.length > 1 : isBoundElsewhere(state, table);
}

async function problemOf(context: ReadContext, id: number): Promise<{ problem: string; rows: number } | undefined> {
  const { tables } = context.state;
  const table = tables.get(id);
  if (table?.kind === 'replica') {
    const members = table.members.map((member) => present(tables.get(member.table)));
    return (await differenceAmong(context, table, members)) && { problem: 'unequal', rows: 0 };
  }
  const rows = table ? await countStrayRows(context, table) : 0;
  return rows > 0 ? { problem: 'stray', rows } : undefined;
}
