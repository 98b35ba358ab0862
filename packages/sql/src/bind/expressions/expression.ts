import { BOOLEAN, TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { coerce } from '../../functions/index.ts';
import { at } from '../../parse/position.ts';
import { locationOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { nested, type Scope, spend } from '../scope.ts';

/** A bare string or NULL comes back with the type `unknown`, for the caller to settle. */
export function bindExpression(node: Node | undefined, scope: Scope): Expression {
  const tree = present(node);
  if (scope.expanding) spend(scope, 'expansion');
  const value = at(scope.text, locationOf(tree), () => nested(scope, () => scope.binders.expression(tree, scope)));
  if ('ColumnRef' in tree) scope.context.onName?.({ kind: 'column', tree: tree.ColumnRef, value }, scope.text);
  return value;
}

export function bindAll(nodes: readonly Node[] | undefined, scope: Scope): Expression[] {
  return (nodes ?? []).map((node) => bindExpression(node, scope));
}

/** For a place that asks for no type, where a bare string is text. */
export function bindTyped(node: Node | undefined, scope: Scope): Expression {
  return typed(bindExpression(node, scope), scope);
}

export function typed(expression: Expression, scope: Scope): Expression {
  if (expression.type.kind !== 'unknown') return expression;
  // This is no use that asks for text, so a parameter may still get its type from another.
  const unnoted = expression.kind === 'literal' ? { ...expression, onTyped: undefined } : expression;
  return coerce(unnoted, TEXT, 'implicit', scope.context.environment);
}

export function bindCondition(node: Node | undefined, scope: Scope, construct = scope.clause.name): Expression {
  return at(scope.text, locationOf(present(node)), () => asBoolean(bindExpression(node, scope), construct, scope));
}

export function asBoolean(expression: Expression, construct: string, scope: Scope): Expression {
  const { type } = expression;
  if (type.kind === 'boolean') return expression;
  if (type.kind === 'unknown') return coerce(expression, BOOLEAN, 'implicit', scope.context.environment);
  throw new ColonnadeError('42804', `argument of ${construct} must be type boolean, not type ${typeName(type)}`);
}
