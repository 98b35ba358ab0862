import {
  type Aggregate,
  and,
  type Column,
  type Expression,
  expressionsOf,
  FALSE,
  mapExpressions,
  type Plan,
  type Window,
} from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { operatorReads, outputsOf, readsAny, readsOf, uniqueColumns } from '../analysis/columns.ts';
import { equalityAcross, partition } from '../analysis/conditions.ts';
import { isRepeatable, mayFail } from '../analysis/effects.ts';
import { hasOneSpelling } from '../analysis/groups.ts';
import { copyOf } from '../compose/copy.ts';
import { compared, conditional, named } from '../compose/expressions.ts';
import { distinctRows, extended, joined, renaming } from '../compose/operators.ts';
import { type Definitions, definitionsOf, substitute } from '../compose/substitute.ts';
import type { Lifted, Outer } from './lifted.ts';

/** Copying a larger outer query for each of its subqueries could double the plan many times. */
const MOST_COPIED_OPERATORS = 40;

/** Rows in which `keys` tell whose they are: the conditions match an outer row with one value of the keys. */
export interface KeyedRows {
  readonly plan: Plan;
  readonly keys: readonly Column[];
  readonly conditions: readonly Expression[];
  /** The key that stands for an outer column. */
  readonly standIns: Definitions;
}

/** Puts an operator that works on one outer row's rows together over the rows of all, to be grouped by `keys`. */
export function keyByOuter<Operator extends Aggregate | Window>(
  operator: Operator,
  input: Lifted,
  outer: Outer,
): (Omit<KeyedRows, 'plan' | 'standIns'> & { operator: Operator; definitions: Definitions }) | undefined {
  if (input.having) return undefined;
  const computed = operatorReads(operator).flatMap((column) => {
    const expression = input.definitions.get(column.id);
    return expression ? [{ column, expression }] : [];
  });
  const evaluated = [...expressionsOf(operator), ...computed.map((item) => item.expression)];
  // Keyed by equalities, the operator also sees the rows that belong to no outer row.
  const harmless = !evaluated.some((expression) => mayFail(expression) || readsAny(expression, outputsOf(outer.plan)));
  const rows = (harmless ? keyByEqualities(input, outer) : undefined) ?? keyByOuterValues(input, evaluated, outer);
  if (!rows) return undefined;
  const bind = (expression: Expression): Expression => substitute(expression, rows.standIns);
  const items = computed.map(({ column, expression }) => ({ column, expression: bind(expression) }));
  const definitions = new Map(input.definitions);
  for (const { column } of computed) definitions.delete(column.id);
  return {
    operator: { ...(mapExpressions(operator, bind) as Operator), input: extended(rows.plan, items) },
    keys: rows.keys,
    conditions: rows.conditions,
    definitions,
  };
}

function keyByEqualities({ plan, conditions }: Lifted, outer: Outer): KeyedRows | undefined {
  const [inner, outerOnly] = partition(conditions, (condition) => readsAny(condition, outputsOf(plan)));
  const keys = inner.flatMap((condition) => {
    const equality = equalityAcross(condition, outputsOf(plan));
    if (!equality) return [];
    const item = named(equality.left, 'key', outer.planning.newColumn);
    return [
      { item, condition: compared(equality.nullsMatch ? 'is not distinct from' : '=', equality.right, item.column) },
    ];
  });
  if (keys.length < inner.length) return undefined;
  const items = keys.map((key) => key.item);
  return {
    plan: extended(plan, items),
    keys: uniqueColumns(items.map((item) => item.column)),
    conditions: [...keys.map((key) => key.condition), ...outerOnly],
    standIns: new Map(),
  };
}

/** Joins the rows to the distinct values of the outer columns, which works for any correlation. */
export function keyByOuterValues(input: Lifted, evaluated: readonly Expression[], outer: Outer): KeyedRows | undefined {
  const correlated = outputsOf(outer.plan);
  const columns = readsOf([...evaluated, ...input.conditions]).filter((column) => correlated.has(column.id));
  const source = withoutAddedColumns(outer.plan, columns);
  const copiable = isRepeatable(source) && operatorsIn(source).length <= MOST_COPIED_OPERATORS;
  if (!copiable || !columns.every(hasOneSpelling)) return undefined;
  const copy = copyOf(source, outer.planning.newColumn);
  const keys = columns.map(copy.columnFor);
  const standIns = definitionsOf(renaming(keys, columns));
  const [failing, safe] = partition(input.conditions, (test) => mayFail(test) && !readsAny(test, correlated));
  const guarded = failing.length > 0 ? [conditional(and(safe), and(failing), FALSE)] : [];
  const conditions = [...safe, ...guarded].map((condition) => substitute(condition, standIns));
  return {
    plan: joined('inner', input.plan, distinctRows(copy.plan, keys), conditions),
    keys,
    conditions: columns.map((column) => compared('is not distinct from', column, copy.columnFor(column))),
    standIns,
  };
}

/** Skips the left joins that earlier subqueries added, which change no value of `columns`. */
function withoutAddedColumns(plan: Plan, columns: readonly Column[]): Plan {
  const added =
    plan.kind === 'join' && plan.type === 'left' && columns.every((column) => outputsOf(plan.left).has(column.id));
  return added ? withoutAddedColumns(plan.left, columns) : plan;
}
