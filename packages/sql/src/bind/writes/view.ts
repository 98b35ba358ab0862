// A write to a simple view is a write to the table under it, whose rows the statement sees as the view shows them.

import { BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { RangeVar, SelectStmt } from 'libpg-query';
import { FALSE, not, raise, resolveFunction, TRUE } from '../../functions/index.ts';
import { parseTree } from '../../parse/grammar.ts';
import { tableNameOf } from '../../parse/names.ts';
import { withoutPosition } from '../../parse/position.ts';
import { bodyIf } from '../../parse/tree.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import type { TableName } from '../../statement/names.ts';
import { type BindContext, writtenIn } from '../context.ts';
import { bindCondition } from '../expressions/expression.ts';
import { aliased } from '../from/source.ts';
import { extend, filter, ONE_ROW, project } from '../operators.ts';
import { selectOf } from '../query.ts';
import { inClause, queryScope, type Scope, statementScope } from '../scope.ts';
import { bindSelectList } from '../select/select-list.ts';
import { BINDERS, bindStatement } from '../statement.ts';
import type { InsertTarget, ViewLayer, WrittenView } from './target.ts';

export function notUpdatable(view: string, why: string): ColonnadeError {
  return new ColonnadeError('55000', `cannot write to view "${view}"`, {
    detail: `Views ${why} are not automatically updatable.`,
  });
}

/** The one table or view that a simple view reads. Throws 55000 for any other. */
export function viewSource(name: string, sql: string): TableName {
  return tableNameOf(simpleSelect(name, sql).from);
}

function simpleSelect(name: string, sql: string): { select: SelectStmt; from: RangeVar } {
  const select = selectOf(parseTree(sql));
  const clauses = {
    DISTINCT: select.distinctClause,
    'GROUP BY': select.groupClause,
    HAVING: select.havingClause,
    'UNION, INTERSECT, or EXCEPT': select.larg,
    WITH: select.withClause,
    'LIMIT or OFFSET': select.limitCount ?? select.limitOffset,
  };
  for (const [clause, tree] of Object.entries(clauses)) if (tree) throw notUpdatable(name, `containing ${clause}`);
  const from = select.fromClause?.length === 1 ? bodyIf(select.fromClause[0], 'RangeVar') : undefined;
  if (!from) throw notUpdatable(name, 'that do not select from a single table or view');
  return { select, from };
}

/** The table as a statement on the last of the views writes it. The defaults of an outer view come first. */
export function targetThrough<T extends InsertTarget>(
  table: T,
  layers: readonly ViewLayer[],
  context: BindContext,
): T & { readonly view: WrittenView } {
  const scope = statementScope('', context, BINDERS);
  const own = table.columns.map(({ name, type }) => context.newColumn(name, type));
  const columns = [...table.columns];
  let shown: readonly Column[] = own;
  let defaulted: WrittenView['defaulted'];
  for (const layer of layers) {
    shown = bindLayer(layer, shown, scope).items.map(({ column }) => column);
    layer.columns.forEach(({ name, default: sql, defaultZone, defaultTypes }, at) => {
      const position = own.indexOf(present(shown[at]));
      const base = columns[position];
      if (base && sql !== undefined)
        columns[position] = { ...base, default: sql, defaultZone, defaultTypes, identity: undefined };
      else if (sql !== undefined) defaulted = { view: layer.relation.name, name };
    });
  }
  const outer = present(layers.at(-1));
  const named = outer.columns.map(({ name }, at) => ({ name, base: columns[own.indexOf(present(shown[at]))]?.name }));
  return { ...table, columns, view: { name: outer.relation.name, layers, columns: named, defaulted } };
}

/**
 * Adds to the table's rows the columns that the statement sees. With `visible`, rows that a view hides are left out.
 * With `checked`, a row that breaks a CHECK OPTION is an error.
 */
export function shownRows(target: InsertTarget, rows: Branch, scope: Scope, wanted?: 'visible' | 'checked'): Branch {
  return (target.view?.layers ?? []).reduce((under: Branch, layer): Branch => {
    const { items, condition } = bindLayer(layer, under.columns, scope);
    const { name, barrier } = layer.relation;
    let plan: Plan = under.plan;
    if (wanted === 'visible') plan = filter(plan, condition);
    if (wanted === 'visible' && barrier) plan = { kind: 'barrier', input: plan, name, ...barrier };
    if (wanted === 'checked' && layer.checked && condition) {
      const { environment } = scope.context;
      const fails = not(resolveFunction('coalesce', [condition, FALSE], environment));
      const error = raise('44000', `new row violates check option for view "${name}"`, BOOLEAN);
      plan = filter(plan, resolveFunction('case', [fails, error, TRUE], environment));
    }
    const computed = items.filter(({ column, expression }) => column !== expression);
    return { plan: extend(plan, computed), columns: items.map(({ column }) => column) };
  }, rows);
}

/** A query that fails if one of the table's new rows breaks a CHECK OPTION. */
export function bindViewChecks(target: InsertTarget, rows: Branch, context: BindContext): Branch {
  return bindStatement('', context, (scope) => ({
    plan: shownRows(target, rows, scope, 'checked').plan,
    columns: rows.columns.slice(0, 1),
  }));
}

interface BoundLayer {
  /** A column that the view only passes on is its own expression. */
  readonly items: readonly { readonly column: Column; readonly expression: Expression }[];
  readonly condition: Expression | undefined;
}

function bindLayer({ relation, reads }: ViewLayer, under: readonly Column[], outer: Scope): BoundLayer {
  const { select, from } = simpleSelect(relation.name, relation.sql);
  const context = { ...writtenIn(relation, outer.context), resolve: relation.resolve, parameters: [] };
  const fields = reads.map(({ name, position }) => ({ name, expression: under[position] ?? FALSE }));
  const range = from.alias
    ? aliased(fields, from.alias)
    : { name: from.relname, schema: from.schemaname, fields, open: true };
  const alone = { ...outer, context, text: relation.sql, ctes: new Map(), expanding: true };
  const scope = { ...queryScope(alone), parent: undefined, ranges: [range] };
  return withoutPosition(() => {
    const list = bindSelectList(select.targetList, inClause(scope, 'SELECT', 'aggregates', 'windows', 'sets'));
    const { aggregates, windows, sets } = scope.level;
    if (aggregates.uses.size + windows.uses.size + sets.uses.size > 0)
      throw notUpdatable(relation.name, 'that return aggregate, window or set-returning functions');
    const { columns } = project(ONE_ROW, list, context);
    const items = list.map(({ expression }, at) => ({
      column: expression.kind === 'column' ? expression : present(columns[at]),
      expression,
    }));
    return { items, condition: select.whereClause && bindCondition(select.whereClause, inClause(scope, 'WHERE')) };
  });
}
