import type { ArrowMessage } from '@colonnade/client';
import type { Attempts } from '@colonnade/executor';
import { bindQuery, type SelectStatement } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { bindContext } from '../names/relations.ts';
import { forClient, planFor } from '../queries/run-query.ts';
import type { Result } from './result.ts';

export interface PlannedSelect {
  readonly schema: Uint8Array;
  readonly attempts: Attempts;
}

export function planSelect(context: StatementContext, statement: SelectStatement): PlannedSelect {
  const query = forClient(context, bindQuery(statement.query, bindContext(context)));
  return { schema: query.schema, attempts: planFor(context, query) };
}

export async function* select({ schema, attempts }: PlannedSelect): AsyncGenerator<ArrowMessage, Result> {
  const header = { header: schema, body: new Uint8Array() };
  let rowCount = 0;
  // The schema waits for the first rows, so that a query that fails early has shown nothing.
  for await (const batch of attempts.rows()) {
    if (rowCount === 0) yield header;
    rowCount += batch.rows;
    yield batch;
  }
  if (rowCount === 0) yield header;
  return { tag: `SELECT ${rowCount}`, rowCount };
}
