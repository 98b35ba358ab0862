// What a row must meet to go into a stored table.

import { BOOLEAN, rowIn, type StoredTable, type Table } from '@colonnade/catalog';
import {
  type Branch,
  bindCheck,
  type Column,
  domainRules,
  type Expression,
  isNull,
  not,
  raise,
  resolveFunction,
  TRUE,
  withGenerated,
} from '@colonnade/sql';
import { labelOf, subjectOf } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { columnFinder } from '../queries/some-stored-row.ts';
import type { BindingContext } from '../session/contexts.ts';
import { ruleHolds, rulesAbove } from '../tables/partitions.ts';

/**
 * `givenRows` has the columns of `given`, whose NOT NULL it meets already. The result has those of `table`, with the
 * generated ones computed, and fails at a row that may not go there.
 */
export function checkedRows(
  context: BindingContext,
  table: StoredTable,
  givenRows: Branch,
  given: Pick<Table, 'columns'> = table,
): Branch {
  const givenColumn = columnFinder(given, givenRows.columns);
  const own = table.columns.map(({ name }) => givenColumn(name));
  const rows = withGenerated({ plan: givenRows.plan, columns: own }, table, bindContext(context));
  const { columns } = rows;
  const column = columnFinder(table, columns);
  const checked = new Set(given.columns.filter(({ notNull }) => notNull).map(({ name }) => name));
  const nulls = table.columns
    .filter(({ name, notNull }) => notNull && !checked.has(name))
    .flatMap(({ name }) => {
      const message = `null value in column "${name}" of relation "${table.name}" violates not-null constraint`;
      return [isNull(column(name)), raise('23502', message, BOOLEAN, subjectOf(context, table, { column: name }))];
    });
  const checks = table.checks.flatMap((check) => {
    const message = `new row for relation "${table.name}" violates check constraint "${check.name}"`;
    const subject = subjectOf(context, table, { constraint: check.name });
    return [not(bindCheck(check, table, column, bindContext(context))), raise('23514', message, BOOLEAN, subject)];
  });
  const domains = table.columns
    .flatMap(({ name, type, domain }) =>
      domain === undefined && !rowIn(type) ? [] : domainRules({ type, domain }, column(name), bindContext(context)),
    )
    .flatMap(({ broken, sqlstate, message, subject }) => [broken, raise(sqlstate, message, BOOLEAN, subject)]);
  const arms = [...domains, ...nulls, ...checks, ...boundArms(context, table, column)];
  if (arms.length === 0) return { plan: rows.plan, columns };
  // One CASE does it all, as filters may be reordered.
  const condition = resolveFunction('case', [...arms, TRUE], context.environment);
  return { plan: { kind: 'filter', input: rows.plan, condition }, columns };
}

function boundArms(context: BindingContext, table: StoredTable, column: (name: string) => Column): Expression[] {
  return rulesAbove(context.state, table).flatMap((rule) => {
    const message = `new row for relation "${table.name}" is outside its partition of ${labelOf(rule.parent)}`;
    return [not(ruleHolds(context, rule, column)), raise('23514', message, BOOLEAN, subjectOf(context, table))];
  });
}
