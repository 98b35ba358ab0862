import type { Node } from 'libpg-query';
import { type Tag, tagOf } from '../../parse/tree.ts';

const NAMES: { readonly [T in Tag]?: string } = {
  CurrentOfExpr: 'WHERE CURRENT OF',
  JsonArrayAgg: 'JSON_ARRAYAGG',
  JsonArrayConstructor: 'JSON_ARRAY',
  JsonArrayQueryConstructor: 'JSON_ARRAY',
  JsonIsPredicate: 'IS JSON',
  JsonObjectAgg: 'JSON_OBJECTAGG',
  JsonObjectConstructor: 'JSON_OBJECT',
  JsonParseExpr: 'JSON(…)',
  JsonScalarExpr: 'JSON_SCALAR',
  JsonSerializeExpr: 'JSON_SERIALIZE',
  MergeSupportFunc: 'MERGE_ACTION',
  XmlSerialize: 'XMLSERIALIZE',
};

/** What a refusal calls an expression that has no binder. */
export function constructName(node: Node): string {
  if ('JsonFuncExpr' in node) return `${node.JsonFuncExpr.op}`.replace(/_OP$/, '');
  if ('XmlExpr' in node) return `${node.XmlExpr.op}`.replace(/^IS_(?=XML)/, '').replace('_', ' ');
  return NAMES[tagOf(node)] ?? tagOf(node);
}
