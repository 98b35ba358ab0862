import { INTEGER, TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { A_Indices } from 'libpg-query';
import { canCoerce, coerce, resolveFunction } from '../../functions/index.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindExpression } from './expression.ts';

/** The subscripts of a `jsonb` are a path, in which a number and its text are the same step. */
export function bindJsonSubscripts(document: Expression, subscripts: readonly A_Indices[], scope: Scope): Expression {
  const { environment } = scope.context;
  const steps = subscripts.map(({ is_slice, uidx }) => {
    if (is_slice) throw new ColonnadeError('42804', 'jsonb subscript does not support slices');
    const step = bindExpression(uidx, scope);
    if ([TEXT, INTEGER].some((type) => canCoerce(step.type, type, 'implicit')))
      return coerce(step, TEXT, 'explicit', environment);
    throw new ColonnadeError('42804', `subscript type ${typeName(step.type)} is not supported`, {
      hint: 'A jsonb subscript must be an integer or text.',
    });
  });
  return resolveFunction('#>', [document, resolveFunction('array', steps, environment)], environment);
}
