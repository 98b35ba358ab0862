import { BOOLEAN, TEXT, typeName } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { BoolExpr, CollateClause, Node } from 'libpg-query';
import { and, coerce, not, or } from '../../functions/index.ts';
import { checkCollation } from '../../parse/collation.ts';
import { at } from '../../parse/position.ts';
import { type Body, bodyOf, locationOf, type Tag, tagOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { nested, type Scope, spend } from '../scope.ts';
import { bindGrouping } from './aggregates.ts';
import { bindArray, bindSubscripts } from './arrays.ts';
import { bindCall, bindMinMax, bindValueFunction } from './calls.ts';
import { bindCast } from './casts.ts';
import { bindColumn } from './columns.ts';
import { bindBooleanTest, bindNullTest, bindOperator } from './comparisons.ts';
import { bindCase, bindCoalesce } from './conditionals.ts';
import { bindLiteral, bindParameter } from './constants.ts';
import { constructName } from './construct-names.ts';
import { bindSubLink } from './subqueries.ts';

type Binder<T extends Tag> = (body: Body<T>, scope: Scope) => Expression;

const BINDERS: { readonly [T in Tag]?: Binder<T> } = {
  A_ArrayExpr: bindArray,
  A_Const: bindLiteral,
  A_Expr: bindOperator,
  A_Indirection: bindSubscripts,
  BooleanTest: bindBooleanTest,
  BoolExpr: bindLogic,
  CaseExpr: bindCase,
  CoalesceExpr: bindCoalesce,
  CollateClause: bindCollate,
  ColumnRef: bindColumn,
  FuncCall: bindCall,
  GroupingFunc: bindGrouping,
  MinMaxExpr: bindMinMax,
  NullTest: bindNullTest,
  ParamRef: bindParameter,
  SQLValueFunction: bindValueFunction,
  SubLink: bindSubLink,
  TypeCast: bindCast,
};

/** A bare string or NULL comes back with the type `unknown`, for the caller to settle. */
export function bindExpression(node: Node | undefined, scope: Scope): Expression {
  const tree = present(node);
  if (scope.expanding) spend(scope, 'expansion');
  return at(scope.text, locationOf(tree), () => nested(scope, () => dispatch(tagOf(tree), tree, scope)));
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

function dispatch<T extends Tag>(tag: T, node: Node, scope: Scope): Expression {
  const binder: Binder<T> | undefined = BINDERS[tag];
  if (binder) return binder(bodyOf(node, tag), scope);
  if (tag === 'SetToDefault') throw new ColonnadeError('42601', 'DEFAULT is not allowed in this context');
  if (tag === 'RowExpr') throw unsupported('a row value outside a comparison');
  if (tag === 'NamedArgExpr') throw unsupported('a named argument');
  throw unsupported(constructName(node));
}

function bindLogic({ boolop, args = [] }: BoolExpr, scope: Scope): Expression {
  const construct = present(boolop).replace('_EXPR', '');
  const operands = args.map((argument) => bindCondition(argument, scope, construct));
  if (boolop === 'NOT_EXPR') return not(present(operands[0]));
  return boolop === 'AND_EXPR' ? and(operands) : or(operands);
}

function bindCollate(clause: CollateClause, scope: Scope): Expression {
  const operand = bindExpression(clause.arg, scope);
  checkCollation(clause, operand.type);
  return operand;
}
