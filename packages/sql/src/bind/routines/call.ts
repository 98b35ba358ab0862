import { rowType } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import type { FuncCall } from 'libpg-query';
import { resolveFunction } from '../../functions/index.ts';
import { arrayOf } from '../../functions/types/categories.ts';
import { recollated } from '../../functions/types/collation.ts';
import type { Expression } from '../../plan/expression.ts';
import { bindCall, deferSet, refuseAggregateSyntax } from '../expressions/calls.ts';
import { checkAllowed } from '../expressions/deferred.ts';
import type { Scope } from '../scope.ts';
import { identify, keyOf } from '../terms.ts';
import { inlineAggregate } from './aggregate.ts';
import { candidatesFor, chooseRoutine } from './choose.ts';
import { type Invocation, rowOutputs } from './invocation.ts';
import { inlineRows } from './rows.ts';
import { refuseVolatileQuery } from './substitute.ts';
import { inlineValue, isRepeated } from './value.ts';

/** A call of a user's function, or of a built-in one. */
export function bindAnyCall(call: FuncCall, scope: Scope): Expression {
  const candidates = candidatesFor(call, scope);
  if (candidates.length === 0) return bindCall(call, scope);
  const invocation = chooseRoutine(call, candidates, scope);
  if (!invocation) return bindCall(call, { ...scope, expanding: true });
  const { name, body, returns, returnsSet } = invocation.routine;
  if (body.kind === 'aggregate') return inlineAggregate(invocation, body, call, scope);
  refuseAggregateSyntax(name, call);
  const valued = returns.pseudo === 'record' ? givingRow(invocation) : invocation;
  const value = returnsSet ? inlineSet(valued, scope) : inlineValue(valued, scope);
  return recollated(value, valued.collation ?? valued.resolve(returns).type.collation);
}

/** Its output parameters are the fields of its result. */
function givingRow(invocation: Invocation): Invocation {
  const { routine, resolve } = invocation;
  const outputs = rowOutputs(invocation);
  if (!outputs) throw unsupported(`function ${routine.name}, which gives a record, other than alone in FROM`);
  const result = { type: rowType(outputs) };
  return { ...invocation, resolve: (type) => (type === routine.returns ? result : resolve(type)) };
}

/** Its rows are gathered in an array, which is unnested in step with any other set. */
function inlineSet(invocation: Invocation, scope: Scope): Expression {
  const { routine, args, resolve } = invocation;
  checkAllowed('sets', scope);
  const output = { ...resolve(routine.returns), name: routine.name };
  if (output.type.kind === 'array')
    throw unsupported(`function ${routine.name}, which gives arrays, other than alone in FROM`);
  const { plan, columns } = inlineRows(invocation, [output], scope);
  if (isRepeated(scope)) refuseVolatileQuery(routine.name, plan);
  const column = present(columns[0]);
  const array = identify(
    { kind: 'subquery', mode: 'array', plan, column, type: arrayOf(column.type) },
    `function ${routine.id}(${args.map(keyOf)})`,
  );
  return deferSet(routine.name, resolveFunction('unnest', [array], scope.context.environment), scope);
}
