import { Attempts, tableSinkOf } from '@colonnade/executor';
import { chunkOf } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { type Branch, bindInsert, type InsertStatement } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { requireTable } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { queryContext } from '../queries/run-query.ts';
import { addSegments, load, type SizedChunk } from '../writes/load.ts';
import { checkWritable, routesInto } from '../writes/routes.ts';
import type { Result } from './result.ts';

export function inserted(rowCount: number): Result {
  return { tag: `INSERT 0 ${rowCount}`, rowCount };
}

export function planInsert(
  context: StatementContext,
  statement: InsertStatement,
): { attempts: Attempts; run(): Promise<Result> } {
  const table = requireTable(context, statement.table, 'insert');
  checkWritable(table);
  const rows = bindInsert(statement, table, bindContext(context));
  if (table.kind === 'stored') {
    // Each site sends its rows straight to their shards.
    const routes = routesInto(context, table, rows);
    const attempts = new Attempts(present(routes[0]).rows, 'table', queryContext(context));
    const sink = tableSinkOf(context.state, table, context.transaction.id);
    return { attempts, run: async () => inserted(addSegments(context, routes, [await attempts.write(sink)])) };
  }
  // The rows are computed once, and the coordinator deals them out to the members.
  const attempts = new Attempts(rows, 'client', queryContext(context));
  const columns = rows.columns.map(({ name, type }) => context.newColumn(name, type));
  const provided: Branch = { columns, plan: { kind: 'provided', name: 'rows', columns, sources: [...columns.keys()] } };
  const routes = routesInto(context, table, provided);
  async function* chunks(): AsyncGenerator<SizedChunk> {
    const types = columns.map(({ type }) => type);
    for await (const batch of attempts.rows()) yield { chunk: chunkOf(batch, types), bytes: batch.body.length };
  }
  return { attempts, run: async () => inserted(addSegments(context, routes, await load(context, routes, chunks()))) };
}
