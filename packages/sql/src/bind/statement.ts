import type { Node, SelectStmt } from 'libpg-query';
import type { Branch } from '../plan/plan.ts';
import type { BindContext } from './context.ts';
import { withCtes } from './ctes.ts';
import { bindNode } from './expressions/dispatch.ts';
import { bindWhole } from './finish.ts';
import { bindFrom } from './from/from.ts';
import type { Source } from './from/source.ts';
import { hasOrderOrLimit } from './query.ts';
import { type Binders, type Query, type Scope, statementScope } from './scope.ts';
import { bindSelect } from './select/select.ts';
import { bindSetOperation } from './set-operation.ts';
import { bindValues } from './values.ts';

export const BINDERS: Binders = {
  expression: bindNode,
  query: (select, outer) => withCtes(select.withClause, outer, (scope) => bindBody(select, scope)),
};

export function bindStatement<B extends Branch>(text: string, context: BindContext, bind: (scope: Scope) => B): B {
  return bindWhole(statementScope(text, context, BINDERS), bind);
}

const STAR: Node = { ResTarget: { val: { ColumnRef: { fields: [{ A_Star: {} }] } } } };

function bindBody(select: SelectStmt, scope: Scope): Query {
  if (!select.larg && !select.valuesLists) return bindSelect(select, bindFrom(select.fromClause, scope), scope);
  const query = select.valuesLists ? bindValues(select.valuesLists, scope) : bindSetOperation(select, scope);
  if (!hasOrderOrLimit(select)) return query;
  const fields = query.columns.map((column) => ({ name: column.name, expression: column }));
  const source: Source = { plan: query.plan, ranges: [{ fields, open: true }] };
  return bindSelect({ ...select, targetList: [STAR] }, source, scope);
}
