import { type Call, type Expression, foldCall, literal, mapExpressions, mapOperands, type Plan } from '@colonnade/sql';
import { isCall } from '../analysis/conditions.ts';
import { memoized } from '../analysis/memoized.ts';
import { factorOr } from './factor-or.ts';
import { unwrapCast } from './unwrap-cast.ts';

/** Computes what needs no row, and puts conditions in the forms that the other rules look for. */
export function foldConstants(plan: Plan): Plan {
  return mapExpressions(plan, fold);
}

function fold(expression: Expression): Expression {
  return expression.kind === 'column' || expression.kind === 'literal' ? expression : foldOperands(expression);
}

const foldOperands: (expression: Expression) => Expression = memoized((expression) => {
  const folded = mapOperands(expression, fold);
  return folded.kind === 'call' ? simplify(folded) : folded;
});

function simplify(call: Call): Expression {
  const [first] = call.args;
  if (call.name === 'and' || call.name === 'or') {
    const connective = simplifyConnective(call);
    return isCall(connective, 'or') ? factorOr(connective) : connective;
  }
  if (call.name === 'not' && first && isCall(first, 'not')) return first.args[0] ?? call;
  if (call.args.every((arg) => arg.kind === 'literal')) return foldCall(call) ?? call;
  return unwrapCast(call) ?? call;
}

function simplifyConnective(call: Call): Expression {
  const decisive = call.name === 'or';
  const has = (arg: Expression, value: boolean): boolean => arg.kind === 'literal' && arg.value === value;
  const args = call.args.flatMap((arg) => (isCall(arg, call.name) ? arg.args : has(arg, !decisive) ? [] : [arg]));
  if (args.some((arg) => has(arg, decisive))) return literal(call.type, decisive);
  if (args.length < 2) return args[0] ?? literal(call.type, !decisive);
  return args.length === call.args.length && args.every((arg, at) => arg === call.args[at]) ? call : { ...call, args };
}
