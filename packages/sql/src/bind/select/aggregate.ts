import { BIGINT, INTEGER } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { COUNT_ROWS } from '../../functions/constructors.ts';
import { literal } from '../../functions/index.ts';
import { positionOfLocation } from '../../parse/position.ts';
import type { AggregateCall, Column, Expression } from '../../plan/expression.ts';
import type { Aggregate, Plan } from '../../plan/plan.ts';
import { changed, mapExpressions, mapInputs, mapOperands } from '../../plan/traverse.ts';
import { declareLike } from '../declared-types.ts';
import { extend, Operands } from '../operators.ts';
import type { AggregateUse, Scope } from '../scope.ts';
import { identify, inlinedArguments, keyOf } from '../terms.ts';
import { dependentColumns } from './dependent-columns.ts';
import { type Grouping, valueOfGroup } from './group-by.ts';
import { expandSets } from './set-returning.ts';

/** Rewrites an expression over the rows of FROM as one over the groups, or says why it is none. */
export type Regroup = (expression: Expression) => Expression;

export function aggregate(input: Plan, grouping: Grouping, scope: Scope): { plan: Plan; regroup: Regroup } {
  const rows = expandSets(input, [...grouping.groups.values()], (expression) => expression, scope);
  const operands = new Operands(rows, scope.context);
  const hasSets = grouping.sets.length > 1;
  const groups = new Map(
    [...grouping.groups].map(([key, group]) => [
      key,
      hasSets ? operands.copy(valueOfGroup(group)) : operands.column(valueOfGroup(group)),
    ]),
  );
  // Of two groups with one value, `grouping` asks about the one that GROUP BY names first.
  const byValue = new Map(
    [...grouping.groups].toReversed().map(([key, group]) => [keyOf(valueOfGroup(group)), present(groups.get(key))]),
  );
  const aggregates: Aggregate['aggregates'][number][] = [];
  const zeros: { column: Column; expression: Expression }[] = [];
  for (const [column, use] of scope.level.aggregates.uses) {
    const call = use.name === 'grouping' ? groupingCall(use, byValue) : operands.call(use);
    if (call.name === 'grouping' && !hasSets) zeros.push({ column, expression: literal(INTEGER, 0n) });
    else aggregates.push({ column, call });
  }
  const dependents = new Map<Column, () => Column>();
  for (const [source, { table }] of dependentColumns(grouping, scope)) {
    const column = scope.context.newColumn(source.name, source.type);
    declareLike(column, source);
    aggregates.push({ column, call: { ...COUNT_ROWS, name: 'any_value', args: [source], type: source.type } });
    dependents.set(source, () => {
      scope.context.onKeyRelied?.(table);
      return column;
    });
  }
  // An operator that gave no column at all could not be told from its input.
  if (aggregates.length === 0 && (hasSets || groups.size === 0)) {
    aggregates.push({ column: scope.context.newColumn('count', BIGINT), call: COUNT_ROWS });
  }
  const sets = hasSets ? grouping.sets.map((set) => set.map((key) => present(groups.get(key)))) : undefined;
  const plan: Plan = { kind: 'aggregate', input: operands.plan, groups: [...groups.values()], aggregates, sets };
  return { plan: extend(plan, zeros), regroup: regrouper(groups, dependents, scope) };
}

function groupingCall(use: AggregateUse, groups: ReadonlyMap<string, Column>): AggregateCall {
  const args = use.args.map((argument) => groups.get(keyOf(argument)));
  if (args.every((group) => group !== undefined)) return { ...use, args, order: [] };
  throw new ColonnadeError('42803', 'arguments to GROUPING must be grouping expressions of the associated query level');
}

function regrouper(
  groups: ReadonlyMap<string, Column>,
  dependents: ReadonlyMap<Column, () => Column>,
  { level, text }: Scope,
): Regroup {
  const regroup = (expression: Expression, inSubquery: boolean): Expression => {
    // As in PostgreSQL, a subquery can read a group only if that is a plain column.
    const group = inSubquery && expression.kind !== 'column' ? undefined : groups.get(keyOf(expression));
    if (group) return group;
    const dependent = expression.kind === 'column' && dependents.get(expression);
    if (dependent) return dependent();
    const read = expression.kind === 'column' && level.reads.get(expression);
    if (read)
      throw ungrouped(read.name, read.location === undefined ? undefined : positionOfLocation(text, read.location));
    const mapped = mapOperands(expression, (operand) => within(operand, inSubquery));
    if (mapped.kind !== 'subquery') return mapped;
    return identify(changed(mapped, { plan: regroupPlan(mapped.plan) }), keyOf(expression));
  };
  // A constant within an expression is not the group that happens to have its value.
  const within = (term: Expression, inSubquery: boolean): Expression =>
    term.kind === 'literal' ? term : regroup(term, inSubquery && !inlinedArguments.has(term));
  const regroupPlan = (plan: Plan): Plan => mapExpressions(mapInputs(plan, regroupPlan), (term) => within(term, true));
  return (expression) => regroup(expression, false);
}

function ungrouped(name: string, position: number | undefined): ColonnadeError {
  const rule = 'must appear in the GROUP BY clause or be used in an aggregate function';
  return new ColonnadeError('42803', `column "${name}" ${rule}`, { position });
}
