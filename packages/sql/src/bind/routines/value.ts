// A call of a function that gives one value.
import { present } from '@colonnade/protocol';
import { call } from '../../functions/constructors.ts';
import { FALSE, literal, raise } from '../../functions/index.ts';
import { withoutPosition } from '../../parse/position.ts';
import { bodyOf, isStar } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { subqueriesIn } from '../../plan/traverse.ts';
import { bindTyped } from '../expressions/expression.ts';
import { inClause, outwards, queryScope, type Scope } from '../scope.ts';
import { constantOf, identify, isCostly, keyOf } from '../terms.ts';
import { type Body, bodyOfRoutine, bodyScope, enterBody, isTooDeep, tooDeep } from './body.ts';
import { asResult, type Invocation, isSkipped, unexpanded } from './invocation.ts';
import { bodyRows } from './rows.ts';
import { refuseVolatileQuery, standIns, substitute } from './substitute.ts';

/** Whether an expression here may be computed for more than one row. A call within a body is judged with that body. */
export const isRepeated = (scope: Scope): boolean =>
  [...outwards(scope)].some(({ ranges, level, call }) => ranges.length > 0 && level !== call?.level);

export function inlineValue(invocation: Invocation, outer: Scope): Expression {
  const { routine } = invocation;
  const wanted = invocation.resolve(routine.returns);
  if (outer.context.defining || !outer.context.enter) return unexpanded(invocation, wanted);
  if (isTooDeep(routine, outer.context)) return raise('54001', tooDeep(routine), wanted.type);
  const context = enterBody(routine, outer.context);
  const { args, values } = standIns(invocation.args, outer);
  const skipped = isSkipped(routine, args);
  if (constantOf(skipped)?.value === true) return literal(wanted.type, null);
  const value = withoutPosition(() => {
    const body = bodyOfRoutine(routine);
    return bodyValue(invocation, body, bodyScope(routine, args, body.text, { ...outer, context }));
  });
  if (isRepeated(outer)) for (const { plan } of subqueriesIn(value)) refuseVolatileQuery(routine.name, plan);
  const guarded = skipped === FALSE ? value : call('case', [skipped, literal(value.type, null), value], value.type);
  const result = substitute(guarded, values, outer);
  if (result.kind === 'column' || !isCostly(result)) return result;
  return identify({ ...result }, `function ${routine.id}(${invocation.args.map(keyOf)})`);
}

/** `scope` is the body's. */
function bodyValue(invocation: Invocation, body: Body, scope: Scope): Expression {
  const { routine } = invocation;
  const wanted = invocation.resolve(routine.returns);
  const plain = plainValue(body, scope);
  if (plain && (wanted.type.kind !== 'row' || plain.type.kind === 'row'))
    return asResult(routine, plain, wanted, scope);
  const { plan, columns } = bodyRows(invocation, body, [{ ...wanted, name: routine.name }], scope);
  const column = present(columns[0]);
  return identify({ kind: 'subquery', mode: 'scalar', plan, column, type: column.type }, `body ${column.id}`);
}

/** For a body that only selects one expression. */
function plainValue({ select }: Body, outer: Scope): Expression | undefined {
  const { targetList = [], op, limitOption, ...clauses } = select;
  if (targetList.length !== 1 || Object.keys(clauses).length > 0) return undefined;
  const scope = inClause(queryScope(outer), 'SELECT', 'aggregates', 'windows', 'sets');
  const target = bodyOf(targetList[0], 'ResTarget');
  if (isStar(target)) return undefined;
  const value = bindTyped(target.val, scope);
  const { aggregates, windows, sets } = scope.level;
  return aggregates.uses.size + windows.uses.size + sets.uses.size === 0 ? value : undefined;
}
