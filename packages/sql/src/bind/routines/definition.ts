// Binds the parts of a function by themselves, to check them, or to learn what they name.
import { inputParameters, type Routine, type RoutineParameter } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import type { Branch } from '../../plan/plan.ts';
import type { BindContext } from '../context.ts';
import { bindSubquery } from '../query.ts';
import { statementScope } from '../scope.ts';
import { BINDERS } from '../statement.ts';
import { bindDefaultText, bodyScope, parseBody } from './body.ts';
import { rowOutputs } from './invocation.ts';
import { resolverOfTypes } from './polymorphic.ts';
import { bodyRows } from './rows.ts';

/** For one that is not polymorphic. */
export function bindRoutineBody(routine: Routine, sql: string, context: BindContext): Branch {
  const body = parseBody(sql);
  const args = inputParameters(routine).map(({ name = 'argument', type }) => context.newColumn(name, type));
  const scope = bodyScope(routine, args, body.text, statementScope(body.text, context, BINDERS));
  const invocation = { routine, args, resolve: resolverOfTypes(routine, args) };
  const outputs = rowOutputs(invocation);
  if (!outputs && routine.returns.pseudo === 'record') return bindSubquery(body.select, scope);
  return bodyRows(invocation, body, outputs ?? [{ ...invocation.resolve(routine.returns), name: routine.name }], scope);
}

export function bindRoutineDefault(sql: string, parameter: RoutineParameter, context: BindContext): Expression {
  return bindDefaultText(sql, parameter, statementScope(sql, context, BINDERS));
}
