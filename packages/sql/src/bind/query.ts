import { unsupported } from '@colonnade/protocol';
import type { Node, SelectStmt } from 'libpg-query';
import { refuseClauses } from '../parse/tree.ts';
import type { Expression, Literal } from '../plan/expression.ts';
import type { Branch } from '../plan/plan.ts';
import { withCtes } from './ctes.ts';
import { bindFrom, type Source } from './from/from.ts';
import { nested, queryScope, type Scope, spend } from './scope.ts';
import { bindSelect } from './select/select.ts';
import { bindSetOperation } from './set-operation.ts';
import { bindValues } from './values.ts';

/** Its columns have the names that the query gives them. */
export interface Query extends Branch {
  /** A bare string or NULL in the select list is text, unless a UNION or an INSERT has a type for it. */
  readonly untyped?: readonly (Literal | undefined)[];
}

/** What to convert, when the query's columns are wanted in other types. */
export function valuesOf(query: Query): Expression[] {
  return query.columns.map((column, index) => query.untyped?.[index] ?? column);
}

export function selectOf(node: Node | undefined): SelectStmt {
  if (node && 'SelectStmt' in node) return node.SelectStmt;
  throw unsupported('a data-modifying statement within WITH');
}

export function bindSubquery(select: SelectStmt, parent: Scope): Query {
  spend(parent, 'queries');
  refuseClauses({
    'SELECT INTO': select.intoClause,
    'locking rows with FOR UPDATE or FOR SHARE': select.lockingClause,
  });
  return nested(parent, () => withCtes(select.withClause, queryScope(parent), (scope) => bindBody(select, scope)));
}

export function hasOrderOrLimit(select: SelectStmt): boolean {
  return Boolean(select.sortClause || select.limitCount || select.limitOffset);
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
