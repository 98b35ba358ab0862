import type { ArrowMessage } from '@colonnade/client';
import { Attempts } from '@colonnade/executor';
import { resultSchemaHeader, textSchemaHeader } from '@colonnade/kernel';
import { present, unsupported } from '@colonnade/protocol';
import { bindQuery, type SelectStatement } from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { bindContext } from '../names/relations.ts';
import { presented, queryContext } from '../queries/run-query.ts';
import type { Result } from './result.ts';

export function planSelect(
  context: StatementContext,
  statement: SelectStatement,
  asText: boolean,
): { schema: Uint8Array; attempts: Attempts } {
  const query = bindQuery(statement.query, bindContext(context));
  if (query.columns.length === 0) throw unsupported('a result with no columns');
  const fields = query.columns.map(({ type }, position) => ({ name: present(query.names[position]), type }));
  return {
    schema: asText ? textSchemaHeader(fields) : resultSchemaHeader(fields),
    attempts: new Attempts(presented(context, query, asText), 'client', queryContext(context)),
  };
}

export async function* select(
  context: StatementContext,
  statement: SelectStatement,
): AsyncGenerator<ArrowMessage, Result> {
  const { schema, attempts } = planSelect(context, statement, context.request.textValues);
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
