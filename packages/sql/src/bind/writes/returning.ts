import type { ReturningClause } from 'libpg-query';
import { refuseClauses } from '../../parse/tree.ts';
import type { Branch } from '../../plan/plan.ts';
import type { InsertStatement } from '../../statement/queries.ts';
import type { BindContext } from '../context.ts';
import { withCtesAgain } from '../ctes.ts';
import { project } from '../operators.ts';
import { type Field, inClause, type Range, type Scope } from '../scope.ts';
import { bindSelectList } from '../select/select-list.ts';
import { bindStatement } from '../statement.ts';
import { type InsertTarget, targetRange } from './target.ts';
import { shownRows } from './view.ts';

/** The RETURNING of an INSERT, over the rows that it wrote. */
export function bindReturning(
  statement: InsertStatement,
  target: InsertTarget,
  rows: Branch,
  context: BindContext,
): (Branch & { names: string[]; readsTarget: boolean }) | undefined {
  const { tree, text } = statement.insert;
  if (!tree.returningClause) return undefined;
  const branch = bindStatement(text, context, (outer) =>
    withCtesAgain(tree.withClause, outer, (scope) => {
      const { plan, columns } = shownRows(target, rows, scope);
      const ranges = [targetRange(tree.relation, target, columns)];
      const returned = project(plan, returnedFields(tree.returningClause, ranges, scope), context);
      return { ...returned, readsTarget: columns.some((column) => scope.level.reads.has(column)) };
    }),
  );
  return { ...branch, names: branch.columns.map((column) => column.name) };
}

export function returnedFields(clause: ReturningClause | undefined, ranges: readonly Range[], scope: Scope): Field[] {
  refuseClauses({ 'RETURNING WITH': clause?.options });
  return bindSelectList(clause?.exprs, inClause({ ...scope, ranges }, 'RETURNING'));
}
