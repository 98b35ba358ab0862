// Operators whose inputs cannot hand their conditions up. Instead each input is joined to the outer values.
import { type Column, columnsOf, type Join, type Plan, type Union } from '@colonnade/sql';
import { freeColumns, outputsOf } from '../analysis/columns.ts';
import { compared } from '../compose/expressions.ts';
import { extended } from '../compose/operators.ts';
import { substitute, substituteOuter } from '../compose/substitute.ts';
import { type KeyedRows, keyByOuterValues } from './key-by-outer.ts';
import type { Lifted, Outer } from './lifted.ts';
import { unnest } from './unnest.ts';

/** Each member takes a copy of the outer query. */
const MOST_MEMBERS = 8;

/** Once its left rows carry the outer values, the right side reads those, and the join is a lateral one. */
export function liftJoinByOuterValues(join: Join, outer: Outer): Lifted | undefined {
  const left = withOuterValues(join.left, outerColumns(join, outer), outer);
  if (!left) return undefined;
  const right = substituteOuter(join.right, left.standIns);
  const condition = substitute(join.condition, left.standIns);
  const unnested = unnest(outer.lift, { type: join.type, left: left.plan, right, condition }, outer.planning);
  return unnested && { ...unnested, conditions: left.conditions };
}

export function liftUnion(union: Union, outer: Outer): Lifted | undefined {
  if (union.members.length > MOST_MEMBERS) return undefined;
  const read = outerColumns(union, outer);
  const members = union.members.flatMap(({ plan, columns }) => {
    const keyed = withOuterValues(plan, read, outer);
    return keyed ? [{ plan: keyed.plan, columns: [...columns, ...keyed.keys] }] : [];
  });
  if (members.length < union.members.length) return undefined;
  const keys = read.map((column) => ({ column, key: outer.planning.newColumn(column.name, column.type) }));
  return {
    plan: { kind: 'union', columns: [...union.columns, ...keys.map(({ key }) => key)], members },
    conditions: keys.map(({ column, key }) => compared('is not distinct from', column, key)),
    definitions: new Map(),
  };
}

function outerColumns(plan: Plan, outer: Outer): Column[] {
  return freeColumns(plan).filter((column) => outputsOf(outer.plan).has(column.id));
}

/** The plan's rows for every value of the outer columns `read`, with all its columns and a key for each of those. */
function withOuterValues(plan: Plan, read: readonly Column[], outer: Outer): KeyedRows | undefined {
  const lifted = outer.lift(plan, outer);
  const keyed = lifted && !lifted.having ? keyByOuterValues(lifted, read, outer) : undefined;
  if (!lifted || !keyed) return undefined;
  const items = columnsOf(plan).map((column) => ({
    column,
    expression: substitute(lifted.definitions.get(column.id) ?? column, keyed.standIns),
  }));
  return { ...keyed, plan: extended(keyed.plan, items) };
}
