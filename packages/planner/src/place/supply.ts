import { mapInputs, type Plan, readsOnlySets, type Subquery } from '@colonnade/sql';
import { hasAtMostOneRow } from '../analysis/cardinality.ts';
import { mapSubqueries, subqueriesOf } from '../analysis/children.ts';
import { freeColumns, freeReferences, outputsOf, readsOnly } from '../analysis/columns.ts';
import { conjunctsOf, partition } from '../analysis/conditions.ts';
import { isVolatileExpression, mayFail } from '../analysis/effects.ts';
import { memoized } from '../analysis/memoized.ts';
import { filtered, withoutRepeats } from '../compose/operators.ts';
import { broadcast, computesItself, type Target } from './exchanges.ts';
import { canRun } from './local-sites.ts';
import { isRemote, onlyPart, onlySite, type Placed, type Placement, sitesOf } from './placed.ts';

/** Maps a piece of a nested plan that is the same for every outer row, and that may be a whole subquery. */
type MapPiece = (piece: Plan, subquery: Subquery | undefined) => Plan;

/** The plans that an operator runs itself, again and again: its subqueries, its lateral side, its recursion. */
function nestedPlans(operator: Plan): readonly Plan[] {
  const subqueries = subqueriesOf(operator).map((subquery) => subquery.plan);
  return operator.kind === 'join' && operator.lateral ? [...subqueries, operator.right] : subqueries;
}

/** Whether one of the parts that an operator runs on can do so. A remote site cannot be supplied with anything. */
export function accepts(target: Target, operator: Plan, all: readonly Target[], placement: Placement): boolean {
  if (!isRemote(target)) return true;
  return (
    canRun(target.sites[0], operator) &&
    nestedPlans(operator).every((plan) => computesItself(plan, target, all, placement))
  );
}

/** The operator as each target runs it, its nested plans given their tables. What reads no outer row is computed once. */
export function supply<Operator extends Plan>(
  operator: Operator,
  targets: readonly Target[],
  placement: Placement,
): (target: Target) => Operator {
  if (operator.kind !== 'recursion' && nestedPlans(operator).length === 0) return () => operator;
  const brought = new Map<Plan, Plan>();
  const bring: MapPiece = (piece, subquery) => {
    const rows = enoughFor(piece, subquery, placement);
    const sites = sitesOf(targets.filter((target) => !computesItself(piece, target, targets, placement)));
    const isHere = targets.length === 1 && sites.length === 1 && onlySite(rows)?.name === sites[0]?.name;
    return (
      (subquery && isHere && onlyPart(rows)?.plan) || broadcast(rows, sites, reasonFor(operator, subquery), placement)
    );
  };
  return (target) => {
    const map: MapPiece = (piece, subquery) => {
      if (computesItself(piece, target, targets, placement)) return piece;
      const plan = brought.get(piece) ?? bring(piece, subquery);
      brought.set(piece, plan);
      return plan;
    };
    return mapNested(operator, map, placement) as Operator;
  };
}

function reasonFor(operator: Plan, subquery: Subquery | undefined): string {
  if (subquery) return 'a subquery is computed once';
  if (operator.kind === 'recursion') return 'a recursive query runs on one site';
  return 'a correlated subquery needs all its rows beside each outer row';
}

/** About how many rows `supply` would bring. */
export function suppliedRows(operator: Plan, placement: Placement): number {
  let rows = 0;
  const count: MapPiece = (piece, subquery) => {
    if (subquery?.mode !== 'exists' && subquery?.mode !== 'scalar') rows += placement.estimator.rows(piece);
    return piece;
  };
  mapNested(operator, count, placement);
  return rows;
}

function mapNested(operator: Plan, map: MapPiece, placement: Placement): Plan {
  const isIndependent = (plan: Plan): boolean =>
    freeColumns(plan).length === 0 && freeReferences(plan).every((id) => placement.shared.has(id));
  const visit = (plan: Plan): Plan => (isIndependent(plan) ? map(plan, undefined) : descend(separateFilter(plan)));
  const descend = (plan: Plan): Plan => mapInputs(mapSubqueries(plan, visitSubquery), visit);
  // An exchange would lose the order of an array's rows, so its sort stays on this side.
  const visitOrdered = (plan: Plan): Plan => {
    const ordered = plan.kind === 'project' || plan.kind === 'with';
    if (ordered) return mapInputs(mapSubqueries(plan, visitSubquery), visitOrdered);
    return plan.kind === 'sort' ? descend(plan) : visit(plan);
  };
  const visitSubquery = (subquery: Subquery): Plan => {
    if (subquery.mode === 'array') return visitOrdered(subquery.plan);
    return isIndependent(subquery.plan) ? map(subquery.plan, subquery) : visit(subquery.plan);
  };
  // A set is made beside its row, which keeps its order and calls a volatile argument again.
  const visitSets = (plan: Plan): Plan => mapInputs(mapSubqueries(plan, visitSubquery), visitSets);
  if (operator.kind === 'recursion') return descend(operator);
  const mapped = mapSubqueries(operator, visitSubquery);
  if (mapped.kind !== 'join' || !mapped.lateral) return mapped;
  return { ...mapped, right: (readsOnlySets(mapped.right) ? visitSets : visit)(mapped.right) };
}

/** Lets the tests that need no outer row run before the rows move. */
const separateFilter: (plan: Plan) => Plan = memoized((plan) => {
  if (plan.kind !== 'filter') return plan;
  const [early, late] = partition(
    conjunctsOf(plan.condition),
    (conjunct) => readsOnly(conjunct, outputsOf(plan.input)) && !mayFail(conjunct) && !isVolatileExpression(conjunct),
  );
  return late.length === 0 ? plan : filtered(filtered(plan.input, early), late);
});

/** One row tells whether any exists, two whether a scalar has too many, and IN needs each value once. */
function enoughFor(piece: Plan, subquery: Subquery | undefined, placement: Placement): Placed {
  if (subquery?.mode === 'any') return placement.place(withoutRepeats(piece) ?? piece);
  const placed = placement.place(piece);
  if (!subquery || hasAtMostOneRow(piece)) return placed;
  const limit = subquery.mode === 'scalar' ? 2n : 1n;
  return {
    ...placed,
    parts: placed.parts.map((part) => ({ ...part, plan: { kind: 'sort', input: part.plan, keys: [], limit } })),
  };
}
