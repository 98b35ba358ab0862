import type { A_Indices, A_Indirection } from 'libpg-query';
import { partOfArray, type Subscript } from '../../functions/subscripts.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindExpression } from './expression.ts';
import { bindJsonSubscripts } from './json-subscripts.ts';

export function bindSubscripts({ arg, indirection = [] }: A_Indirection, scope: Scope): Expression {
  const subscripts = bodiesOf(indirection, 'A_Indices');
  const array = bindExpression(arg, scope);
  if (array.type.kind === 'jsonb') return bindJsonSubscripts(array, subscripts, scope);
  return partOfArray(array, bindIndices(subscripts, scope), scope.context.environment);
}

export function bindIndices(written: readonly A_Indices[], scope: Scope): Subscript[] {
  return written.map(({ is_slice, lidx, uidx }) => ({
    isSlice: is_slice === true,
    lower: lidx && bindExpression(lidx, scope),
    upper: uidx && bindExpression(uidx, scope),
  }));
}
