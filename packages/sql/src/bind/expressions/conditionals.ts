import { UNKNOWN } from '@colonnade/catalog';
import type { CaseExpr, CoalesceExpr } from 'libpg-query';
import { literal, resolveFunction } from '../../functions/index.ts';
import { at } from '../../parse/position.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { refuseWithin } from './deferred.ts';
import { bindAll, bindCondition, bindExpression, typed } from './expression.ts';
import { bindOperand } from './operands.ts';

export function bindCase({ arg, args, defresult }: CaseExpr, scope: Scope): Expression {
  const { environment } = scope.context;
  const operand = arg && bindOperand(arg, scope);
  const arms = bodiesOf(args, 'CaseWhen').flatMap(({ expr, result, location }) =>
    at(scope.text, location, () => [
      operand
        ? resolveFunction('=', [typed(operand(), scope), bindExpression(expr, scope)], environment)
        : bindCondition(expr, scope, 'CASE/WHEN'),
      bindExpression(result, scope),
    ]),
  );
  const operands = [...arms, defresult ? bindExpression(defresult, scope) : literal(UNKNOWN, null)];
  refuseWithin('CASE', operands, scope, 'sets');
  return resolveFunction('case', operands, environment);
}

export function bindCoalesce({ args }: CoalesceExpr, scope: Scope): Expression {
  const operands = bindAll(args, scope);
  refuseWithin('COALESCE', operands, scope, 'sets');
  return resolveFunction('coalesce', operands, scope.context.environment);
}
