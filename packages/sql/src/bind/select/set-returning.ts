import { isInteger, TRUE } from '../../functions/index.ts';
import type { Call, Column, Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { columnsOf, mapOperands, someTerm } from '../../plan/traverse.ts';
import { readsFrom } from '../from/source.ts';
import { ONE_ROW } from '../operators.ts';
import type { Scope } from '../scope.ts';
import { constantOf, isOneOf, isVolatileCall } from '../terms.ts';

/** Joins to each row the sets that `readers` need. Calls run in step, and one within another runs before it. */
export function expandSets(
  input: Plan,
  readers: readonly Expression[],
  regroup: (expression: Expression) => Expression,
  scope: Scope,
): Plan {
  const { uses } = scope.level.sets;
  const computed = new Set(columnsOf(input));
  const waiting = new Map<Column, Call>();
  const collect = (term: Expression): boolean => {
    const use = term.kind === 'column' && !waiting.has(term) && !computed.has(term) && uses.get(term);
    if (!use) return false;
    const call = mapOperands(use, regroup) as Call;
    waiting.set(term, call);
    return someTerm(call, collect);
  };
  if (uses.size > 0) for (const reader of readers) someTerm(reader, collect);
  let plan = input;
  while (waiting.size > 0) {
    const ready = [...waiting].filter(([, call]) => !someTerm(call, isOneOf(waiting)));
    const columns = ready.map(([column]) => column);
    const right: Plan = { kind: 'generate', calls: ready.map(([, call]) => call), columns };
    const lateral = readsFrom(right, plan) || right.calls.some(isVolatileSet) || right.calls.every(isShort);
    plan = plan === ONE_ROW ? right : { kind: 'join', type: 'inner', left: plan, right, condition: TRUE, lateral };
    for (const column of columns) waiting.delete(column);
  }
  return plan;
}

const isVolatileSet = (call: Call): boolean => someTerm(call, isVolatileCall);
const SHORT_SERIES = 1000;

/** Such a set is made for each row, which keeps its order. A longer one is made once, and joined. */
function isShort(call: Call): boolean {
  if (someTerm(call, (term) => term.kind === 'subquery')) return false;
  if (!call.name.startsWith('generate_series')) return true;
  const [start, stop] = call.args.map((arg) => Number(constantOf(arg)?.value));
  return isInteger(call.type) && Math.abs(Number(stop) - Number(start)) <= SHORT_SERIES;
}
