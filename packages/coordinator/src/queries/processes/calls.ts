import { INTEGER, TEXT, type Value } from '@colonnade/catalog';
import { mapUpwards } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import {
  type Expression,
  isBlockersCall,
  isNull,
  literal,
  mapExpressions,
  mapOperands,
  type Plan,
  resolveFunction,
  someTermOfPlan,
} from '@colonnade/sql';
import { requireAdmin } from '../../names/lookup.ts';
import type { ReadContext } from '../../session/contexts.ts';
import { callAdvisory } from './advisory-locks.ts';
import { signalProcess } from './signals.ts';

/** The arguments are the function's name, and then values or their texts. */
export async function makeProcessCall(context: ReadContext, [name, ...args]: readonly Value[]): Promise<Value> {
  if (name === 'set_config') return context.setWithin(args);
  if (args.includes(null)) return null;
  return BigInt(
    await succeeds(
      context,
      String(name),
      args.map((arg) => BigInt(String(arg))),
    ),
  );
}

function succeeds(context: ReadContext, name: string, numbers: readonly bigint[]): Promise<boolean> {
  if (name.includes('_advisory_')) return callAdvisory(context, name, numbers);
  if (name === 'pg_stat_statements_reset') return resetStatements(context, numbers);
  return signalProcess(context, name === 'pg_terminate_backend', Number(numbers[0]), Number(numbers[1] ?? 0));
}

/** It is noted in the query history, once the statement has ended. */
async function resetStatements(context: ReadContext, numbers: readonly bigint[]): Promise<boolean> {
  requireAdmin(context, 'reset pg_stat_statements');
  const [userid = '0', dbid = '0', queryid = '0'] = numbers.map(String);
  context.running.usage.resets.push({ at: Date.now(), userid, dbid, queryid });
  return true;
}

/** The waits are read once, so `pg_blocking_pids` may be anywhere in a query. */
export async function withBlockers(context: ReadContext, plan: Plan): Promise<Plan> {
  if (!someTermOfPlan(plan, isBlockersCall)) return plan;
  const waits = (await context.processes.locks.list(context.signal)).filter(({ granted }) => !granted);
  const lookUp = (process: Expression): Expression => {
    const cases = waits.flatMap(({ claim, blockers }) => [
      resolveFunction('=', [process, literal(INTEGER, BigInt(present(claim).process))], context.environment),
      literal(TEXT, `{${blockers}}`),
    ]);
    const args = [isNull(process), literal(TEXT, null), ...cases, literal(TEXT, '{}')];
    return { kind: 'call', name: 'case', args, type: TEXT };
  };
  const replace = (term: Expression): Expression =>
    isBlockersCall(term) ? lookUp(replace(present(term.args[0]))) : mapOperands(term, replace);
  return mapUpwards(plan, (operator) => mapExpressions(operator, replace));
}
