import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Node, SelectStmt } from 'libpg-query';
import type { Expression } from '../plan/expression.ts';
import { nested, type Query, queryScope, type RowLock, type Scope, spend } from './scope.ts';
import { lockingOf } from './select/locking.ts';

/** What to convert, when the query's columns are wanted in other types. */
export function valuesOf(query: Query): Expression[] {
  return query.columns.map((column, index) => query.untyped?.[index] ?? column);
}

export function selectOf(node: Node | undefined): SelectStmt {
  if (node && 'SelectStmt' in node) return node.SelectStmt;
  throw unsupported('a write within a WITH that is not at the top level');
}

/** With a `lock` of the outer query, it gives its rows' origins. */
export function bindSubquery(select: SelectStmt, parent: Scope, lock?: RowLock): Query {
  spend(parent, 'queries');
  if (select.intoClause) throw new ColonnadeError('42601', 'SELECT ... INTO is not allowed here');
  const scope = queryScope(parent);
  scope.level.locking = lockingOf(select, lock);
  return nested(parent, () => parent.binders.query(select, scope));
}

export function hasOrderOrLimit(select: SelectStmt): boolean {
  return Boolean(select.sortClause || select.limitCount || select.limitOffset);
}
