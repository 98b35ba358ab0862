import { explainJson, explainText } from '@colonnade/planner';
import type { StatementContext } from '../context.ts';
import { planInsert } from './insert.ts';
import type { Result, StatementOf } from './result.ts';
import { planSelect } from './select.ts';

export async function explain(
  context: StatementContext,
  { statement, analyze, verbose, format }: StatementOf<'explain'>,
): Promise<Result> {
  const planned = statement.kind === 'insert' ? planInsert(context, statement) : planSelect(context, statement, false);
  const { attempts } = planned;
  if (analyze && 'run' in planned) await planned.run();
  else if (analyze) for await (const _ of attempts.rows());
  const options = { verbose, measurements: attempts.measurements };
  const lines =
    format === 'json'
      ? [JSON.stringify(explainJson(attempts.plan, options), null, 2)]
      : explainText(attempts.plan, options);
  return { tag: 'EXPLAIN', text: { name: 'QUERY PLAN', lines } };
}
