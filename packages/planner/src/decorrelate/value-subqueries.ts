import { BIGINT, BOOLEAN } from '@colonnade/catalog';
import {
  type Aggregate,
  type Column,
  type ColumnMaker,
  type Expression,
  FALSE,
  isNull,
  literal,
  type Plan,
  raise,
  type Subquery,
  TRUE,
} from '@colonnade/sql';
import { hasAtMostOneRow } from '../analysis/cardinality.ts';
import { hasSubquery } from '../analysis/children.ts';
import { dependsOn, outputsOf } from '../analysis/columns.ts';
import { conditional, countOf, exceeds } from '../compose/expressions.ts';
import { extended } from '../compose/operators.ts';
import type { Planning } from '../planning.ts';
import { type Guard, guarded, mapGuarded } from './guards.ts';
import { lift } from './lift.ts';
import { unnest } from './unnest.ts';

/** Joins `outer` to the correlated subqueries of some expressions, which then read the joined columns. */
export function joinForValues(
  outer: Plan,
  expressions: readonly Expression[],
  planning: Planning,
): { plan: Plan; expressions: Expression[] } {
  let plan = outer;
  const replace = (original: Expression, guard?: Guard): Expression => {
    const mapped = hasSubquery(original) ? mapGuarded(original, guard, replace) : original;
    if (mapped.kind !== 'subquery' || !dependsOn(mapped.plan, outputsOf(outer))) return mapped;
    const { expression, items } = guarded(mapped, outputsOf(outer), guard, planning.newColumn);
    plan = extended(plan, items);
    const scalar = asScalar(expression, planning.newColumn);
    const unnested =
      scalar && unnest(lift, { type: 'left', left: plan, right: scalar.plan, condition: TRUE }, planning);
    if (!scalar || !unnested) return expression;
    plan = unnested.plan;
    return unnested.definitions.get(scalar.column.id) ?? scalar.column;
  };
  const replaced = expressions.map((expression) => replace(expression));
  return { plan, expressions: replaced };
}

/** A plan of at most one row, and the column that has the subquery's value. */
function asScalar(subquery: Subquery, newColumn: ColumnMaker): { plan: Plan; column: Column } | undefined {
  const count = (filter?: Expression): Aggregate['aggregates'][number] => ({
    column: newColumn('count', BIGINT),
    call: countOf(filter),
  });
  const summary = (aggregates: Aggregate['aggregates'], expression: Expression): { plan: Plan; column: Column } => {
    const column = newColumn('subquery', subquery.type);
    const input: Plan = { kind: 'aggregate', input: subquery.plan, groups: [], aggregates };
    return { plan: { kind: 'project', input, items: [{ column, expression }] }, column };
  };
  switch (subquery.mode) {
    case 'exists': {
      const rows = count();
      return summary([rows], exceeds(rows.column, 0n));
    }
    case 'any': {
      if (hasSubquery(subquery.test)) return undefined;
      const [passed, unknown] = [count(subquery.test), count(isNull(subquery.test))];
      const otherwise = conditional(exceeds(unknown.column, 0n), literal(BOOLEAN, null), FALSE);
      return summary([passed, unknown], conditional(exceeds(passed.column, 0n), TRUE, otherwise));
    }
    case 'scalar': {
      if (hasAtMostOneRow(subquery.plan)) return subquery;
      const { column, type } = subquery;
      const rows = count();
      const value = {
        column: newColumn(column.name, type),
        call: { ...countOf(), name: 'any_value', args: [column], type },
      };
      const tooMany = raise('21000', 'more than one row returned by a subquery used as an expression', type);
      return summary([rows, value], conditional(exceeds(rows.column, 1n), tooMany, value.column));
    }
    case 'array':
      return undefined;
  }
}
