import { explainJson, explainText } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { bindQuery } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import type { ReadContext, StatementContext } from '../session/contexts.ts';
import type { Descriptors } from '../statements/descriptor.ts';
import { type PlannedWrite, type Result, type StatementOf, textResult } from '../statements/result.ts';
import { planFor } from './run-query.ts';

export async function explain(
  context: StatementContext,
  { statement, analyze, verbose, format }: StatementOf<'explain'>,
  others: Descriptors,
): Promise<Result> {
  const { attempts, run, heading } = present(others.descriptorOf(statement).explain)(context, statement);
  if (analyze) attempts.profile();
  await (analyze ? run() : attempts.prepare());
  const options = { verbose, measurements: attempts.measurements, topology: attempts.topology };
  const lines =
    format === 'json'
      ? [JSON.stringify(explainJson(attempts.plan, options), null, 2)]
      : [...(heading ? [heading] : []), ...explainText(attempts.plan, options)];
  return textResult(context, 'EXPLAIN', 'QUERY PLAN', lines);
}

export function explainSelect(context: ReadContext, statement: StatementOf<'select'>): PlannedWrite {
  const attempts = planFor(context, bindQuery(statement.query, bindContext(context)));
  const run = async (): Promise<Result> => {
    for await (const _ of attempts.rows());
    return { tag: 'SELECT' };
  };
  return { attempts, run };
}
