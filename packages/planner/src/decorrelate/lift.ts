import { BIGINT } from '@colonnade/catalog';
import {
  type Aggregate,
  and,
  type Expression,
  type Filter,
  type Join,
  literal,
  type Plan,
  type Project,
  type Sort,
  type Window,
} from '@colonnade/sql';
import { hasSubquery } from '../analysis/children.ts';
import { dependsOn, outputsOf, readsAny } from '../analysis/columns.ts';
import { conjunctsOf, equalityAcross, partition, signatureOf } from '../analysis/conditions.ts';
import { mayFail } from '../analysis/effects.ts';
import { coalesced, compared, countOf, exceeds } from '../compose/expressions.ts';
import { isSmall } from '../compose/inline.ts';
import { filtered, passesOn } from '../compose/operators.ts';
import { substitute } from '../compose/substitute.ts';
import { keyByOuter } from './key-by-outer.ts';
import { liftJoinByOuterValues, liftUnion } from './lift-by-outer-values.ts';
import type { Lifted, Outer } from './lifted.ts';

/** Lifts all that reads the outer query out of a plan. Undefined where that is not possible. */
export function lift(plan: Plan, outer: Outer): Lifted | undefined {
  if (!dependsOn(plan, outputsOf(outer.plan))) return { plan, conditions: [], definitions: new Map() };
  if (plan.kind === 'join') return liftJoin(plan, outer);
  if (plan.kind === 'union') return liftUnion(plan, outer);
  if (!('input' in plan) || plan.kind === 'with' || plan.kind === 'barrier') return undefined;
  const input = lift(plan.input, outer);
  if (!input) return undefined;
  switch (plan.kind) {
    case 'filter':
      return liftFilter(plan, input, outer);
    case 'project':
      return liftProject(plan, input);
    case 'aggregate':
      return liftAggregate(plan, input, outer);
    case 'window':
      return liftWindow(plan, input, outer);
    case 'sort':
      return liftLimit(plan, input, outer);
  }
}

function liftFilter({ condition }: Filter, input: Lifted, outer: Outer): Lifted | undefined {
  const conjuncts = conjunctsOf(substitute(condition, input.definitions));
  if (input.having) return hasSubquery(condition) ? undefined : { ...input, having: [...input.having, ...conjuncts] };
  // A test that can fail rises too, since the correlation may be what keeps the bad rows from it.
  const [rising, staying] = partition(
    conjuncts,
    (conjunct) => readsAny(conjunct, outputsOf(outer.plan)) || (!hasSubquery(conjunct) && mayFail(conjunct)),
  );
  if (rising.some(hasSubquery)) return undefined;
  const conditions = [...input.conditions, ...rising];
  return { ...input, plan: filtered(input.plan, [...staying, ...impliedJoins(conditions, input.plan)]), conditions };
}

/** Tables that are equal to one outer value are joined to each other, or they would be left as a cross join. */
function impliedJoins(conditions: readonly Expression[], inner: Plan): Expression[] {
  const firsts = new Map<string, Expression>();
  return conditions.flatMap((condition) => {
    const equality = equalityAcross(condition, outputsOf(inner));
    if (!equality || equality.nullsMatch || mayFail(equality.left)) return [];
    const first = firsts.get(signatureOf(equality.right));
    firsts.set(signatureOf(equality.right), first ?? equality.left);
    return first ? [compared('=', first, equality.left)] : [];
  });
}

function liftProject({ items }: Project, input: Lifted): Lifted | undefined {
  const definitions = new Map(input.definitions);
  for (const item of items.filter((candidate) => !passesOn(candidate))) {
    const definition = substitute(item.expression, input.definitions);
    if (hasSubquery(definition) || !isSmall(definition)) return undefined;
    definitions.set(item.column.id, definition);
  }
  return { ...input, definitions };
}

function liftJoin(join: Join, outer: Outer): Lifted | undefined {
  const correlated = outputsOf(outer.plan);
  if (join.type === 'full') return undefined;
  if (join.type !== 'inner' && (dependsOn(join.right, correlated) || readsAny(join.condition, correlated))) {
    return liftJoinByOuterValues(join, outer);
  }
  const left = lift(join.left, outer);
  const right = left && lift(join.right, outer);
  if (!left || !right || left.having || right.having) return undefined;
  if (join.lateral && (left.definitions.size > 0 || dependsOn(join.right, correlated))) return undefined;
  const definitions = new Map([...left.definitions, ...right.definitions]);
  const [rising, staying] = partition(conjunctsOf(substitute(join.condition, definitions)), (conjunct) =>
    readsAny(conjunct, correlated),
  );
  if (rising.some(hasSubquery) || (join.type !== 'inner' && rising.length > 0)) return undefined;
  return {
    plan: { ...join, left: left.plan, right: right.plan, condition: and(staying) },
    conditions: [...left.conditions, ...right.conditions, ...rising],
    definitions,
  };
}

const ZERO_FOR_NO_ROWS = new Set(['count', 'regr_count', 'approx_count_distinct']);

function liftAggregate(aggregate: Aggregate, input: Lifted, outer: Outer): Lifted | undefined {
  const keyed = aggregate.sets ? undefined : keyByOuter(aggregate, input, outer);
  if (!keyed) return undefined;
  const { operator, keys, conditions } = keyed;
  const groups = [...operator.groups, ...keys.filter((key) => !operator.groups.some(({ id }) => id === key.id))];
  if (aggregate.groups.length > 0) return { plan: { ...operator, groups }, conditions, definitions: new Map() };
  const definitions = new Map<number, Expression>();
  const aggregates = operator.aggregates.map(({ column: { id, name, type }, call }) => {
    const column = outer.planning.newColumn(name, type);
    definitions.set(id, ZERO_FOR_NO_ROWS.has(call.name) ? coalesced(column, literal(type, 0n)) : column);
    return { column, call };
  });
  return { plan: { ...operator, groups, aggregates }, conditions, definitions, having: [] };
}

function liftWindow(window: Window, input: Lifted, outer: Outer): Lifted | undefined {
  const keyed = keyByOuter(window, input, outer);
  if (!keyed) return undefined;
  const { operator, keys, conditions, definitions } = keyed;
  return { plan: { ...operator, partition: [...keys, ...operator.partition] }, conditions, definitions };
}

/** A limit for each outer row is a bound on a row number within each key. */
function liftLimit({ input: below, keys, limit, offset = 0n }: Sort, input: Lifted, outer: Outer): Lifted | undefined {
  const position = outer.planning.newColumn('position', BIGINT);
  const functions = [{ column: position, call: { ...countOf(), name: 'row_number' } }];
  const numbered = liftWindow({ kind: 'window', input: below, partition: [], order: keys, functions }, input, outer);
  const last = limit === undefined ? undefined : limit + offset;
  const bounds = [
    ...(offset > 0n ? [exceeds(position, offset)] : []),
    ...(last !== undefined && BigInt.asIntN(64, last) === last
      ? [compared('<=', position, literal(BIGINT, last))]
      : []),
  ];
  return numbered && { ...numbered, plan: filtered(numbered.plan, bounds) };
}
