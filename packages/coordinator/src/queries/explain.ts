import { explainJson, explainText } from '@colonnade/planner';
import { bindQuery, quoteIdentifier } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import type { StatementContext } from '../session/context.ts';
import { type PlannedWrite, type Result, type StatementOf, textResult } from '../statements/result.ts';
import { planInsert } from '../writes/insert.ts';
import { planChange } from '../writes/update-delete.ts';
import { planFor } from './run-query.ts';

type Explained = StatementOf<'explain'>['statement'];

const WRITES = { insert: 'Insert into', update: 'Update', delete: 'Delete from' };

export async function explain(
  context: StatementContext,
  { statement, analyze, verbose, format }: StatementOf<'explain'>,
): Promise<Result> {
  const { attempts, run } = plan(context, statement);
  await (analyze ? run() : attempts.prepare());
  const options = { verbose, measurements: attempts.measurements };
  const lines =
    format === 'json'
      ? [JSON.stringify(explainJson(attempts.plan, options), null, 2)]
      : [...headingOf(statement), ...explainText(attempts.plan, options)];
  return textResult(context, 'EXPLAIN', 'QUERY PLAN', lines);
}

function headingOf(statement: Explained): string[] {
  if (statement.kind === 'select') return [];
  return [`${WRITES[statement.kind]} ${quoteIdentifier(statement.table.name)}, given the rows of this plan`];
}

function plan(context: StatementContext, statement: Explained): PlannedWrite {
  if (statement.kind === 'insert') return planInsert(context, statement);
  if (statement.kind !== 'select') return planChange(context, statement);
  const attempts = planFor(context, bindQuery(statement.query, bindContext(context)));
  const run = async (): Promise<Result> => {
    for await (const _ of attempts.rows());
    return { tag: 'SELECT' };
  };
  return { attempts, run };
}
