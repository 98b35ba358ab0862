import { BOOLEAN, INTEGER, TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { A_Indices } from 'libpg-query';
import { canCoerce, coerce, isInteger, literal, resolveFunction } from '../../functions/index.ts';
import { builderFor } from '../../functions/resolve.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindExpression } from './expression.ts';

/** The subscripts of a `jsonb` are a path, in which a number and its text are the same step. */
export function bindJsonSubscripts(document: Expression, subscripts: readonly A_Indices[], scope: Scope): Expression {
  return resolveFunction('#>', [document, pathOf(bindSteps(subscripts, scope), scope)], scope.context.environment);
}

/** The document, with `value` at the subscripts. */
export function withJsonAt(
  document: Expression,
  subscripts: readonly A_Indices[],
  value: Expression,
  scope: Scope,
): Expression {
  const steps = bindSteps(subscripts, scope);
  const isNumbered = literal(
    BOOLEAN,
    steps.slice(0, 1).every(({ type }) => isInteger(type)),
  );
  return builderFor(scope.context.environment).call('jsonb assign', document, pathOf(steps, scope), value, isNumbered);
}

function pathOf(steps: readonly Expression[], { context: { environment } }: Scope): Expression {
  return resolveFunction(
    'array',
    steps.map((step) => coerce(step, TEXT, 'explicit', environment)),
    environment,
  );
}

function bindSteps(subscripts: readonly A_Indices[], scope: Scope): Expression[] {
  return subscripts.map(({ is_slice, uidx }) => {
    if (is_slice) throw new ColonnadeError('42804', 'jsonb subscript does not support slices');
    const step = bindExpression(uidx, scope);
    if ([TEXT, INTEGER].some((type) => canCoerce(step.type, type, 'implicit'))) return step;
    throw new ColonnadeError('42804', `subscript type ${typeName(step.type)} is not supported`, {
      hint: 'A jsonb subscript must be an integer or text.',
    });
  });
}
