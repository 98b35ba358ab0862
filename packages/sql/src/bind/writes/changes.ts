import { BOOLEAN } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Node, UpdateStmt } from 'libpg-query';
import { TRUE } from '../../functions/index.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import type { DeleteStatement, UpdateStatement } from '../../statement/queries.ts';
import type { BindContext } from '../context.ts';
import { withCtes } from '../ctes.ts';
import { bindCondition } from '../expressions/expression.ts';
import { bindFrom } from '../from/from.ts';
import { checkNames } from '../from/join.ts';
import { extend, filter } from '../operators.ts';
import { visibleRows } from '../row-policies.ts';
import { inClause, type Scope } from '../scope.ts';
import { firstOfEach } from '../select/distinct.ts';
import { bindStatement } from '../statement.ts';
import { returnedFields } from './returning.ts';
import { bindSet } from './set-clause.ts';
import { type InsertTarget, targetRange } from './target.ts';
import { shownRows } from './view.ts';

/** A table's rows: `columns` in the target's order, and hidden columns to pass through, the row's id first. */
export interface TargetRows extends Branch {
  readonly carried: readonly Column[];
}

/** One row for each row to change, however many others match it. `columns` are its new values: none for DELETE. */
export interface Changes extends TargetRows {
  /** The ids of the columns that SET names. */
  readonly assigned: readonly number[];
  readonly returning?: { readonly names: string[]; readonly columns: Column[] };
  /** Whether the statement needs the SELECT privilege. */
  readonly readsTarget: boolean;
}

export function bindUpdate(
  statement: UpdateStatement,
  target: InsertTarget,
  rows: TargetRows,
  context: BindContext,
): Changes {
  const { tree, text } = statement.update;
  return bindStatement(text, context, (outer) =>
    withCtes(tree.withClause, outer, (scope) => bindChanges(tree, target, rows, scope)),
  );
}

export function bindDelete(
  statement: DeleteStatement,
  target: InsertTarget,
  rows: TargetRows,
  context: BindContext,
): Changes {
  const { tree, text } = statement.delete;
  return bindUpdate(
    { ...statement, kind: 'update', update: { tree: { ...tree, fromClause: tree.usingClause }, text } },
    target,
    rows,
    context,
  );
}

export function bindWhere(node: Node | undefined, scope: Scope): Expression | undefined {
  return node && bindCondition(node, inClause(scope, 'WHERE'));
}

/** A DELETE is bound as an UPDATE with no SET. */
function bindChanges(tree: UpdateStmt, target: InsertTarget, stored: TargetRows, outer: Scope): Changes {
  const found = { ...stored, plan: visibleRows(stored, target.visible, outer) };
  const seen = shownRows(target, found, outer, 'visible');
  const rows = { ...stored, plan: seen.plan };
  const own = targetRange(tree.relation, target, seen.columns);
  const others = bindFrom(tree.fromClause, outer);
  checkNames([own], others.ranges);
  const scope = { ...outer, ranges: [own, ...others.ranges] };
  const where = bindWhere(tree.whereClause, scope);
  const matched = tree.fromClause ? matching(rows, others.plan, where, tree, scope) : filter(rows.plan, where);
  const old = { plan: matched, columns: rows.columns, assigned: [] };
  const changed = tree.targetList ? bindSet(tree.targetList, old, target, scope) : old;
  const after = shownRows(target, changed, scope);
  const ranges = [targetRange(tree.relation, target, after.columns), ...others.ranges];
  const returned = returnedFields(tree.returningClause, ranges, scope).map(({ name, expression }) => ({
    column: scope.context.newColumn(name, expression.type),
    expression,
  }));
  const columns = returned.map((item) => item.column);
  return {
    plan: extend(after.plan, returned),
    columns: tree.targetList ? changed.columns : [],
    carried: rows.carried,
    assigned: changed.assigned,
    returning: tree.returningClause && { names: columns.map((column) => column.name), columns },
    readsTarget: [...seen.columns, ...after.columns].some((column) => scope.level.reads.has(column)),
  };
}

/** The target's rows that have a match in FROM or USING, each with one of its matches if that can be read. */
function matching(rows: TargetRows, others: Plan, where: Expression | undefined, tree: UpdateStmt, scope: Scope): Plan {
  if (!tree.targetList && !tree.returningClause) {
    return filter(rows.plan, { kind: 'subquery', mode: 'exists', plan: filter(others, where), type: BOOLEAN });
  }
  const pairs: Plan = { kind: 'join', type: 'inner', left: rows.plan, right: others, condition: TRUE, lateral: false };
  return firstOfEach(filter(pairs, where), [present(rows.carried[0])], [], scope);
}
