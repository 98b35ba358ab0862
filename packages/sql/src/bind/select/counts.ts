import { BIGINT, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { canCoerce, coerce } from '../../functions/index.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { bindExpression } from '../expressions/expression.ts';
import type { Scope } from '../scope.ts';
import { isOneOf } from '../terms.ts';

/** A number of rows, which may not depend on the rows themselves. */
export function bindCount(node: Node, scope: Scope): Expression {
  const count = bindExpression(node, scope);
  if (!canCoerce(count.type, BIGINT, 'assignment')) {
    const problem = `must be type bigint, not type ${typeName(count.type)}`;
    throw new ColonnadeError('42804', `argument of ${scope.clause.name} ${problem}`);
  }
  checkNoVariables(count, scope);
  return coerce(count, BIGINT, 'assignment', scope.context.environment);
}

export function checkNoVariables(expression: Expression, scope: Scope): void {
  if (!someTerm(expression, isOneOf(scope.level.reads))) return;
  throw new ColonnadeError('42P10', `argument of ${scope.clause.name} must not contain variables`);
}
