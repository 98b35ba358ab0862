import { ColonnadeError, present } from '@colonnade/protocol';
import { bodiesOf, refuseClauses } from '../../parse/tree.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import type { InsertStatement } from '../../statement/queries.ts';
import type { BindContext } from '../context.ts';
import { withCtesAgain } from '../ctes.ts';
import { filter } from '../operators.ts';
import { bindStatement } from '../statement.ts';
import { bindWhere, type Changes } from './changes.ts';
import { bindSet } from './set-clause.ts';
import { type InsertTarget, targetRange, writtenColumn } from './target.ts';
import { shownRows } from './view.ts';

/** What ON CONFLICT names. With neither columns nor a constraint, it is about every unique key. */
export function conflictOf(
  statement: InsertStatement,
  target: InsertTarget,
): { columns?: string[]; constraint?: string; update: boolean } | undefined {
  const clause = statement.insert.tree.onConflictClause;
  if (!clause) return undefined;
  const update = clause.action === 'ONCONFLICT_UPDATE';
  if (update && !clause.infer) {
    throw new ColonnadeError('42601', 'ON CONFLICT DO UPDATE requires inference specification or constraint name');
  }
  const { indexElems, conname, whereClause } = clause.infer ?? {};
  const elements = bodiesOf(indexElems, 'IndexElem');
  refuseClauses({
    'WHERE in a conflict target': whereClause,
    'an expression in a conflict target': elements.some(({ expr }) => expr),
    'COLLATE in a conflict target': elements.some(({ collation }) => collation),
    'an operator class in a conflict target': elements.some(({ opclass }) => opclass),
    'an order in a conflict target': elements.some(
      ({ ordering, nulls_ordering }) => ordering !== 'SORTBY_DEFAULT' || nulls_ordering !== 'SORTBY_NULLS_DEFAULT',
    ),
  });
  const columnOf = (name: string): string => (target.view ? writtenColumn(name, target).name : name);
  return {
    columns: indexElems && elements.map((element) => columnOf(present(element.name))),
    constraint: conname,
    update,
  };
}

/** DO UPDATE. For each conflict, `pairs` has the row that exists and the one that was excluded. */
export function bindConflictUpdate(
  statement: InsertStatement,
  target: InsertTarget,
  pairs: {
    readonly plan: Plan;
    readonly existing: readonly Column[];
    readonly excluded: readonly Column[];
    readonly carried: readonly Column[];
  },
  context: BindContext,
): Changes {
  const { tree, text } = statement.insert;
  const clause = present(tree.onConflictClause);
  return bindStatement(text, context, (outer) =>
    withCtesAgain(tree.withClause, outer, (inner) => {
      const existing = shownRows(target, { plan: pairs.plan, columns: pairs.existing }, inner);
      const excluded = shownRows(target, { plan: existing.plan, columns: pairs.excluded }, inner);
      const ranges = [
        targetRange(tree.relation, target, existing.columns),
        targetRange({ relname: 'excluded' }, target, excluded.columns),
      ];
      const scope = { ...inner, ranges };
      const plan = filter(excluded.plan, bindWhere(clause.whereClause, scope));
      const changed = bindSet(clause.targetList, { plan, columns: pairs.existing }, target, scope);
      return { ...changed, carried: pairs.carried, readsTarget: scope.level.reads.size > 0 };
    }),
  );
}
