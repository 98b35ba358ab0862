import { TEXT } from '@colonnade/catalog';
import { decodeBatch, decodeSchema } from '@colonnade/client';
import { Attempts, type QueryContext } from '@colonnade/executor';
import { chunkOfValues, schemaHeader } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { type Branch, presentColumn } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { checkMixedReplicas } from '../members/fingerprints.ts';
import { findSystemTable } from '../system/system-tables.ts';

export function queryContext(context: StatementContext): QueryContext {
  const { state, services, remotes, environment, signal, newColumn, running } = context;
  return {
    state,
    worker: services.worker,
    remotes,
    timeZone: environment.timeZone,
    signal,
    newColumn,
    checkReplicas: (plan) => checkMixedReplicas(context, plan.mixedReplicas),
    onQueued(queued) {
      running.queued = queued;
    },
    async provide(name) {
      const table = present(findSystemTable(name));
      const types = table.columns.map(({ type }) => type);
      return [chunkOfValues(types, await table.rows(context))];
    },
  };
}

/** The query with its values as a client gets them. */
export function presented(context: StatementContext, query: Branch, asText: boolean): Branch {
  const items = query.columns.map((column) => {
    const expression = presentColumn(column, asText, context.environment);
    return { column: context.newColumn(column.name, expression.type), expression };
  });
  return { plan: { kind: 'project', input: query.plan, items }, columns: items.map(({ column }) => column) };
}

/** For the coordinator's own questions: the first row of a query, as text. */
export async function firstRow(context: StatementContext, query: Branch): Promise<(string | null)[] | undefined> {
  const schema = decodeSchema(schemaHeader(query.columns.map((_, position) => ({ name: `c${position}`, type: TEXT }))));
  for await (const batch of new Attempts(presented(context, query, true), 'client', queryContext(context)).rows()) {
    return decodeBatch(schema, batch).get(0)?.toArray();
  }
  return undefined;
}
