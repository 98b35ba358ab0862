import { BOOLEAN } from '@colonnade/catalog';
import { and, type Column, columnsOf, type Expression, isNull, type Join, not, type Plan, TRUE } from '@colonnade/sql';
import { hasSubquery } from '../analysis/children.ts';
import { dependsOn, outputsOf } from '../analysis/columns.ts';
import { conjunctsOf } from '../analysis/conditions.ts';
import { isVolatilePlan } from '../analysis/effects.ts';
import { propagatesNull } from '../analysis/nulls.ts';
import { conditional, isNotTrue } from '../compose/expressions.ts';
import { extended, filtered, joined } from '../compose/operators.ts';
import { type Definitions, substitute } from '../compose/substitute.ts';
import type { Planning } from '../planning.ts';
import type { Lifted, Outer } from './lifted.ts';

/** A join whose right side reads its left. */
type Lateral = Pick<Join, 'type' | 'left' | 'right' | 'condition'>;

/** The right side's columns are either the plan's own or are defined over them. */
export interface Unnested {
  readonly plan: Plan;
  readonly definitions: Definitions;
}

/** A lateral join as a plain one, if its right side's correlation can be lifted into its condition. */
export function unnest(lift: Outer['lift'], join: Lateral, planning: Planning): Unnested | undefined {
  const { type, left, right } = join;
  // A volatile call must be made again for each outer row.
  if (dependsOn(right, outputsOf(left)) && isVolatilePlan(right)) return undefined;
  const lifted = hasSubquery(join.condition) ? undefined : lift(right, { plan: left, planning, lift });
  if (!lifted) return undefined;
  const { plan, conditions, definitions, having } = lifted;
  const own = conjunctsOf(substitute(join.condition, definitions));
  if (having) return joinToSummary(join, lifted, [...having, ...own]);
  const exact = type !== 'left' || [...definitions.values()].every((value) => propagatesNull(value, outputsOf(plan)));
  if (exact) return { plan: joined(type, left, plan, [...conditions, ...own]), definitions };
  const matched = planning.newColumn('matched', BOOLEAN);
  return {
    plan: joined(type, left, extended(plan, [{ column: matched, expression: TRUE }]), [...conditions, ...own]),
    definitions: onlyWhen(not(isNull(matched)), columnsOf(right), definitions),
  };
}

/** An aggregate with no groups has a row for every outer row, also for those that match nothing. */
function joinToSummary({ type, left, right }: Lateral, lifted: Lifted, tests: readonly Expression[]): Unnested {
  const { definitions } = lifted;
  const plan = joined('left', left, lifted.plan, lifted.conditions);
  if (type === 'anti') return { plan: filtered(plan, [isNotTrue(and(tests))]), definitions };
  if (type !== 'left' || tests.length === 0) return { plan: filtered(plan, tests), definitions };
  return { plan, definitions: onlyWhen(and(tests), columnsOf(right), definitions) };
}

function onlyWhen(condition: Expression, columns: readonly Column[], definitions: Definitions): Definitions {
  return new Map(
    columns.flatMap(({ id }) => {
      const definition = definitions.get(id);
      return definition ? [[id, conditional(condition, definition)]] : [];
    }),
  );
}
