import { present } from '@colonnade/protocol';
import type { Node, SQLValueFunction } from 'libpg-query';
import { bodyIf, stringsOf } from '../../parse/tree.ts';

/** The name that PostgreSQL gives to an item of a select list that has no alias. */
export function columnName(node: Node | undefined, otherwise = '?column?'): string {
  return strongName(node) ?? weakName(node) ?? otherwise;
}

const lastName = (steps: readonly Node[] = []): string | undefined =>
  bodyIf(
    steps.findLast((step) => 'String' in step),
    'String',
  )?.sval;

/** A strong name shows through casts and CASE. */
function strongName(node: Node | undefined): string | undefined {
  if (!node) return undefined;
  if ('ColumnRef' in node) return lastName(node.ColumnRef.fields);
  if ('FuncCall' in node) return stringsOf(node.FuncCall.funcname).at(-1);
  if ('A_Indirection' in node) {
    return lastName(node.A_Indirection.indirection) ?? strongName(node.A_Indirection.arg);
  }
  if ('TypeCast' in node) return strongName(node.TypeCast.arg);
  if ('CollateClause' in node) return strongName(node.CollateClause.arg);
  if ('CaseExpr' in node) return strongName(node.CaseExpr.defresult);
  if ('A_Expr' in node) return node.A_Expr.kind === 'AEXPR_NULLIF' ? 'nullif' : undefined;
  if ('MinMaxExpr' in node) return node.MinMaxExpr.op === 'IS_GREATEST' ? 'greatest' : 'least';
  if ('SQLValueFunction' in node) return valueFunctionName(node.SQLValueFunction);
  if ('CoalesceExpr' in node) return 'coalesce';
  if ('GroupingFunc' in node) return 'grouping';
  if ('RowExpr' in node) return 'row';
  if ('A_ArrayExpr' in node) return 'array';
  if (!('SubLink' in node)) return undefined;
  const { subLinkType, subselect } = node.SubLink;
  if (subLinkType === 'EXISTS_SUBLINK') return 'exists';
  if (subLinkType === 'ARRAY_SUBLINK') return 'array';
  return subLinkType === 'EXPR_SUBLINK' ? subqueryNames.get(subselect as Node) : undefined;
}

function weakName(node: Node | undefined): string | undefined {
  if (!node) return undefined;
  if ('TypeCast' in node) return stringsOf(node.TypeCast.typeName?.names).at(-1);
  if ('A_Indirection' in node) return weakName(node.A_Indirection.arg);
  if ('CollateClause' in node) return weakName(node.CollateClause.arg);
  return 'CaseExpr' in node ? 'case' : undefined;
}

/** A scalar subquery has its column's name, which for `SELECT *` is known only once it is bound. */
export const subqueryNames = new WeakMap<Node, string>();

export function valueFunctionName({ op }: SQLValueFunction): string {
  return present(op)
    .replace(/^SVFOP_|_N$/g, '')
    .toLowerCase();
}
