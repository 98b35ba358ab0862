import { TEXT } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { writtenPart } from '../../parse/statements/key-parts.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import type { InsertStatement } from '../../statement/queries.ts';
import type { WrittenPart } from '../../statement/tables.ts';
import type { BindContext } from '../context.ts';
import { withCtesAgain } from '../ctes.ts';
import { expressionScope } from '../expressions/dispatch.ts';
import { bindExpression } from '../expressions/expression.ts';
import { filter } from '../operators.ts';
import { inClause } from '../scope.ts';
import { bindStatement } from '../statement.ts';
import { bindWhere, type Changes } from './changes.ts';
import { bindSet } from './set-clause.ts';
import { type InsertTarget, targetRange } from './target.ts';
import { shownRows } from './view.ts';

/** What ON CONFLICT names. Unless it `infers` indexes or has a constraint, it is about every unique key. */
export function conflictOf(
  statement: InsertStatement,
): { infers: boolean; constraint?: string; update: boolean } | undefined {
  const clause = statement.insert.tree.onConflictClause;
  if (!clause) return undefined;
  const update = clause.action === 'ONCONFLICT_UPDATE';
  if (update && !clause.infer) {
    throw new ColonnadeError('42601', 'ON CONFLICT DO UPDATE requires inference specification or constraint name');
  }
  const { indexElems, conname } = clause.infer ?? {};
  const ordered = bodiesOf(indexElems, 'IndexElem').some(
    ({ ordering, nulls_ordering }) => ordering !== 'SORTBY_DEFAULT' || nulls_ordering !== 'SORTBY_NULLS_DEFAULT',
  );
  if (ordered)
    throw new ColonnadeError('42P10', 'ASC, DESC and NULLS FIRST or LAST are not allowed in ON CONFLICT clause');
  return { infers: indexElems !== undefined, constraint: conname, update };
}

export interface ConflictTarget {
  readonly keys: readonly (WrittenPart & { readonly value: Expression })[];
  readonly where: Expression | undefined;
}

/** The key and the condition by which indexes are inferred, over the target's `columns`. */
export function bindConflictTarget(
  statement: InsertStatement,
  target: InsertTarget,
  columns: readonly Column[],
  context: BindContext,
): ConflictTarget {
  const { tree, text } = statement.insert;
  const { indexElems, whereClause } = present(tree.onConflictClause?.infer);
  const alone = expressionScope(text, context, 'a subquery in a conflict target');
  const shown = target.view?.columns.map(
    ({ base }, at) =>
      columns[target.columns.findIndex(({ name }) => name === base)] ?? context.newColumn(`computed ${at}`, TEXT),
  );
  const scope = inClause(
    { ...alone, ranges: [targetRange(tree.relation, target, shown ?? columns)] },
    'index expressions',
  );
  const keys = bodiesOf(indexElems, 'IndexElem').map((element) => ({
    ...writtenPart(element, ''),
    value: bindExpression(element.expr ?? { ColumnRef: { fields: [{ String: { sval: element.name } }] } }, scope),
  }));
  return { keys, where: bindWhere(whereClause, scope) };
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
