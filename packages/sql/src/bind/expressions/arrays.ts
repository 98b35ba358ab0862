import { type SqlType, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { A_ArrayExpr } from 'libpg-query';
import { coerce, literal, resolveFunction } from '../../functions/index.ts';
import { longListIn } from '../../parse/long/long-list.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindAll, bindExpression } from './expression.ts';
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
