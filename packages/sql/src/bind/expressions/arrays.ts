import { type SqlType, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { A_ArrayExpr, A_Indices, A_Indirection } from 'libpg-query';
import { coerce, literal, resolveFunction } from '../../functions/index.ts';
import { partOfArray, type Subscript } from '../../functions/subscripts.ts';
import { longListIn } from '../../parse/long/long-list.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindAll, bindExpression } from './expression.ts';
import { bindJsonSubscripts } from './json-subscripts.ts';
import { bindLongArray } from './long-lists.ts';

export function bindArray({ elements }: A_ArrayExpr, scope: Scope): Expression {
  if (!elements) {
    throw new ColonnadeError('42P18', 'cannot determine type of empty array', {
      hint: 'Explicitly cast to the desired type, for example ARRAY[]::integer[].',
    });
  }
  const long = longListIn(elements);
  if (long) return bindLongArray(long, scope);
  return resolveFunction('array', bindAll(elements, scope), scope.context.environment);
}

/** Under a cast the elements take its type directly, so they need not agree, and there may be none. */
export function bindArrayAs({ elements }: A_ArrayExpr, type: SqlType & { kind: 'array' }, scope: Scope): Expression {
  const { environment } = scope.context;
  if (!elements) return coerce(literal(UNKNOWN, '{}'), type, 'explicit', environment);
  const long = longListIn(elements);
  if (long) return bindLongArray(long, scope, type.element);
  const items = elements.map((node) =>
    'A_ArrayExpr' in node ? bindArrayAs(node.A_ArrayExpr, type, scope) : bindExpression(node, scope),
  );
  const itemType = items.some((item) => item.type.kind === 'array') ? type : type.element;
  const values = items.map((item) => coerce(item, itemType, 'explicit', environment));
  return resolveFunction('array', values, environment);
}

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
