import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { BoolExpr, CollateClause, Node } from 'libpg-query';
import { and, not, or, withCollate } from '../../functions/index.ts';
import { readCollation, resolveCollation } from '../../parse/collation.ts';
import { type Body, bodyOf, type Tag, tagOf } from '../../parse/tree.ts';
import { type Expression, explicitCollation } from '../../plan/expression.ts';
import type { BindContext } from '../context.ts';
import { bindAnyCall } from '../routines/call.ts';
import { type Binders, type Scope, statementScope } from '../scope.ts';
import { bindGrouping } from './aggregates.ts';
import { bindArray } from './arrays.ts';
import { bindMinMax, bindValueFunction } from './calls.ts';
import { bindCast } from './casts.ts';
import { bindColumn } from './columns.ts';
import { bindBooleanTest, bindNullTest, bindOperator } from './comparisons.ts';
import { bindCase, bindCoalesce } from './conditionals.ts';
import { bindLiteral, bindParameter } from './constants.ts';
import { constructName } from './construct-names.ts';
import { bindCondition, bindExpression } from './expression.ts';
import { bindIndirection } from './indirection.ts';
import { bindRowValue } from './rows.ts';
import { bindSubLink } from './subqueries.ts';

type Binder<T extends Tag> = (body: Body<T>, scope: Scope) => Expression;

const BINDERS: { readonly [T in Tag]?: Binder<T> } = {
  A_ArrayExpr: bindArray,
  A_Const: bindLiteral,
  A_Expr: bindOperator,
  A_Indirection: bindIndirection,
  BooleanTest: bindBooleanTest,
  BoolExpr: bindLogic,
  CaseExpr: bindCase,
  CoalesceExpr: bindCoalesce,
  CollateClause: bindCollate,
  ColumnRef: bindColumn,
  FuncCall: bindAnyCall,
  GroupingFunc: bindGrouping,
  MinMaxExpr: bindMinMax,
  NullTest: bindNullTest,
  ParamRef: bindParameter,
  RowExpr: bindRowValue,
  SQLValueFunction: bindValueFunction,
  SubLink: bindSubLink,
  TypeCast: bindCast,
};

export const bindNode: Binders['expression'] = (node, scope) => dispatch(tagOf(node), node, scope);

/** For an expression that stands by itself. `refused` names the form that a subquery in it would be. */
export function expressionScope(text: string, context: BindContext, refused: string): Scope {
  const query = (): never => {
    throw unsupported(refused);
  };
  return statementScope(text, context, { expression: bindNode, query });
}

function dispatch<T extends Tag>(tag: T, node: Node, scope: Scope): Expression {
  const binder: Binder<T> | undefined = BINDERS[tag];
  if (binder) return binder(bodyOf(node, tag), scope);
  if (tag === 'SetToDefault') throw new ColonnadeError('42601', 'DEFAULT is not allowed in this context');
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
  const collation = resolveCollation(readCollation(clause, operand.type), scope.context.types);
  return withCollate(operand, explicitCollation(collation), scope.context.environment);
}
