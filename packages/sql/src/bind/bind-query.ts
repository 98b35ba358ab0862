import type { SelectStmt } from 'libpg-query';
import { refusingPadding } from '../functions/index.ts';
import type { Branch } from '../plan/plan.ts';
import type { Unbound } from '../statement/queries.ts';
import type { BindContext } from './context.ts';
import { storedType } from './declared-types.ts';
import { convert } from './operators.ts';
import { bindSubquery } from './query.ts';
import { bindStatement } from './statement.ts';

export function bindQuery(query: Unbound<SelectStmt>, context: BindContext): Branch & { names: readonly string[] } {
  const { plan, columns } = bindStatement(query.text, context, (scope) => bindSubquery(query.tree, scope));
  return { plan, columns, names: columns.map((column) => column.name) };
}

/** For CREATE TABLE AS: its columns have the types that the table is to have. */
export function bindTableQuery(query: Unbound<SelectStmt>, context: BindContext): ReturnType<typeof bindQuery> {
  const { plan, columns, names } = bindQuery(query, context);
  const wanted = columns.map((column) => ({ name: column.name, type: storedType(column) }));
  return { ...convert(plan, columns.map(refusingPadding), wanted, context), names };
}
