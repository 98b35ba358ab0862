import { INTEGER, type SqlType, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { A_ArrayExpr, A_Indirection, Node } from 'libpg-query';
import { canCoerce, coerce, literal, resolveFunction } from '../../functions/index.ts';
import { longListIn } from '../../parse/long/long-list.ts';
import { bodiesOf, bodyIf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindAll, bindExpression } from './expression.ts';
import { bindFunctionField } from './function-fields.ts';
import { bindJsonSubscripts } from './json-subscripts.ts';
import { bindLongArray } from './long-lists.ts';

const LAST_INDEX = 2n ** 31n - 1n;

export function bindArray({ elements }: A_ArrayExpr, scope: Scope): Expression {
  if (!elements) {
    throw new ColonnadeError('42P18', 'cannot determine type of empty array', {
      hint: 'Explicitly cast to the desired type, for example ARRAY[]::integer[].',
    });
  }
  const long = longListIn(elements);
  if (long) return bindLongArray(long, scope);
  return resolveFunction('array', bindElements(elements, scope), scope.context.environment);
}

/** Under a cast the elements take its type directly, so they need not agree, and there may be none. */
export function bindArrayAs({ elements }: A_ArrayExpr, type: SqlType & { kind: 'array' }, scope: Scope): Expression {
  const { environment } = scope.context;
  if (!elements) return coerce(literal(UNKNOWN, '{}'), type, 'explicit', environment);
  const long = longListIn(elements);
  if (long) return bindLongArray(long, scope, type.element);
  const values = bindElements(elements, scope).map((value) => coerce(value, type.element, 'explicit', environment));
  return resolveFunction('array', values, environment);
}

export function bindSubscripts({ arg, indirection = [] }: A_Indirection, scope: Scope): Expression {
  const field = indirection.length === 1 ? bodyIf(indirection[0], 'String')?.sval : undefined;
  if (field !== undefined)
    return bindFunctionField(arg, field, scope) ?? bindField(bindExpression(arg, scope), field, scope);
  if (!indirection.every((step) => 'A_Indices' in step)) throw unsupported('a field of a row value');
  const subscripts = bodiesOf(indirection, 'A_Indices');
  const array = bindExpression(arg, scope);
  if (array.type.kind === 'jsonb') return bindJsonSubscripts(array, subscripts, scope);
  const [indices, another] = subscripts;
  if (!indices || another) throw unsupported('more than one subscript');
  const { environment } = scope.context;
  if (!indices.is_slice) return resolveFunction('subscript', [array, bindIndex(indices.uidx, scope)], environment);
  const from = indices.lidx ? bindIndex(indices.lidx, scope) : literal(INTEGER, 1n);
  const to = indices.uidx ? bindIndex(indices.uidx, scope) : literal(INTEGER, LAST_INDEX);
  return resolveFunction('slice', [array, from, to], environment);
}

/** The only rows that are values are those of `_pg_expandarray`, which are held as arrays. */
function bindField(record: Expression, name: string, scope: Scope): Expression {
  if (record.type.domain !== 'record') throw unsupported('a field of a row value');
  const position = ['x', 'n'].indexOf(name) + 1;
  if (position === 0) throw new ColonnadeError('42703', `could not identify column "${name}" in record data type`);
  return resolveFunction('subscript', [record, literal(INTEGER, BigInt(position))], scope.context.environment);
}

function bindElements(nodes: readonly Node[], scope: Scope): Expression[] {
  const elements = bindAll(nodes, scope);
  if (elements.some(({ type }) => type.kind === 'array')) throw unsupported('an array of more than one dimension');
  return elements;
}

function bindIndex(node: Node | undefined, scope: Scope): Expression {
  const index = bindExpression(node, scope);
  if (!canCoerce(index.type, INTEGER, 'assignment')) {
    throw new ColonnadeError('42804', 'array subscript must have type integer');
  }
  return coerce(index, INTEGER, 'assignment', scope.context.environment);
}
