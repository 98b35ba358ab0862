import { present } from '@colonnade/protocol';
import type { A_Expr, BooleanTest, Node, NullTest } from 'libpg-query';
import { and, FALSE, isNull, not, or, resolveArrayComparison, resolveFunction, TRUE } from '../../functions/index.ts';
import { rowNullTest } from '../../functions/rows/values.ts';
import { longListIn } from '../../parse/long/long-list.ts';
import { bodyIf, builtinName, itemsOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindAll, bindCondition, bindExpression, typed } from './expression.ts';
import { bindInList } from './in-list.ts';
import { bindInLongList, withLongArrayJoined } from './long-lists.ts';
import { bindComparedArray } from './object-lists.ts';
import { bindRow, isRow, type Operand } from './operands.ts';
import { compareRows, compareWithRow } from './rows.ts';
import { compareWithSubquery } from './subqueries.ts';

const NOT_DISTINCT = 'is not distinct from';

export function bindOperator(tree: A_Expr, scope: Scope): Expression {
  const name = builtinName(tree.name);
  const { environment } = scope.context;
  switch (tree.kind) {
    case 'AEXPR_OP_ANY':
    case 'AEXPR_OP_ALL': {
      const [left, array] = [bindExpression(tree.lexpr, scope), bindComparedArray(tree.rexpr, scope)];
      const quantifier = tree.kind === 'AEXPR_OP_ANY' ? 'any' : 'all';
      return withLongArrayJoined(resolveArrayComparison(name, quantifier, left, array, environment), scope);
    }
    case 'AEXPR_DISTINCT':
      return not(bindNotDistinct(tree, scope));
    case 'AEXPR_NOT_DISTINCT':
      return bindNotDistinct(tree, scope);
    case 'AEXPR_NULLIF':
      return resolveFunction('nullif', bindAll(operandsOf(tree), scope), environment);
    case 'AEXPR_IN':
      return name === '=' ? bindIn(tree, scope) : not(bindIn(tree, scope));
    case 'AEXPR_BETWEEN':
    case 'AEXPR_BETWEEN_SYM':
      return bindBetween(tree, scope);
    case 'AEXPR_NOT_BETWEEN':
    case 'AEXPR_NOT_BETWEEN_SYM':
      return not(bindBetween(tree, scope));
    default:
      return bindPlain(name, tree, scope);
  }
}

export function bindNullTest({ arg, nulltesttype }: NullTest, scope: Scope): Expression {
  const members = bindRow(arg, scope, 'once').map((member) => typed(member(), scope));
  const [only] = members;
  if (!isRow(arg) && only?.type.kind === 'row') return rowNullTest(only, nulltesttype === 'IS_NULL');
  const tests = members.map(isNull);
  return and(nulltesttype === 'IS_NULL' ? tests : tests.map((test) => not(test)));
}

export function bindBooleanTest({ arg, booltesttype }: BooleanTest, scope: Scope): Expression {
  const construct = present(booltesttype).replaceAll('_', ' ');
  const operand = bindCondition(arg, scope, construct);
  const test = construct.endsWith('UNKNOWN')
    ? isNull(operand)
    : resolveFunction(NOT_DISTINCT, [operand, construct.endsWith('TRUE') ? TRUE : FALSE], scope.context.environment);
  return construct.includes('NOT') ? not(test) : test;
}

function operandsOf({ lexpr, rexpr }: A_Expr): Node[] {
  return [lexpr, rexpr].filter((node) => node !== undefined);
}

function bindPlain(name: string, tree: A_Expr, scope: Scope): Expression {
  const { lexpr, rexpr } = tree;
  const subquery = bodyIf(rexpr, 'SubLink');
  if (name !== NOT_DISTINCT && isRow(lexpr) && subquery?.subLinkType === 'EXPR_SUBLINK') {
    return compareWithSubquery({ ...subquery, testexpr: lexpr, operName: tree.name }, scope);
  }
  if (isRow(lexpr) && isRow(rexpr)) {
    return compareRows(name, bindRow(lexpr, scope, 'once'), bindRow(rexpr, scope, 'once'), scope);
  }
  return resolveFunction(name, bindAll(operandsOf(tree), scope), scope.context.environment);
}

function bindNotDistinct(tree: A_Expr, scope: Scope): Expression {
  const [left, right] = operandsOf(tree);
  const isNullConstant = (node: Node | undefined): boolean => bodyIf(node, 'A_Const')?.isnull ?? false;
  const other = isNullConstant(right) ? left : isNullConstant(left) ? right : undefined;
  // Against a bare NULL it is IS NULL, even for a type with no equality.
  return other ? isNull(typed(bindExpression(other, scope), scope)) : bindPlain(NOT_DISTINCT, tree, scope);
}

function bindIn({ lexpr, rexpr }: A_Expr, scope: Scope): Expression {
  const list = itemsOf(rexpr);
  const long = longListIn(list);
  if (long) return bindInLongList(lexpr, long, scope);
  if (!isRow(lexpr)) return bindInList(present(lexpr), list, scope);
  const row = bindRow(lexpr, scope, 'more');
  return or(list.map((item) => compareWithRow('=', row, bindRow(item, scope, 'once'), scope)));
}

function bindBetween({ kind, lexpr, rexpr }: A_Expr, scope: Scope): Expression {
  const symmetric = kind?.endsWith('_SYM');
  const operand = bindRow(lexpr, scope, 'more');
  const [low = [], high = []] = itemsOf(rexpr).map((bound) => bindRow(bound, scope, symmetric ? 'more' : 'once'));
  const within = (from: Operand[], to: Operand[]): Expression =>
    and([compareWithRow('>=', operand, from, scope), compareWithRow('<=', operand, to, scope)]);
  return symmetric ? or([within(low, high), within(high, low)]) : within(low, high);
}
