// A semi, anti or left join may not copy its left side. If that is small, it can still tell the right side which rows to send.
import { present } from '@colonnade/protocol';
import { type Column, type Join, mapInputs, type Plan } from '@colonnade/sql';
import { operatorsIn, subqueriesOf } from '../analysis/children.ts';
import { outputsOf } from '../analysis/columns.ts';
import { joinKeys } from '../analysis/conditions.ts';
import { isRepeatable, isVolatilePlan } from '../analysis/effects.ts';
import type { EstimatedReceive } from '../analysis/expected-rows.ts';
import { copyOf, mapColumns } from '../compose/copy.ts';
import { compared } from '../compose/expressions.ts';
import { joined } from '../compose/operators.ts';
import { chooseHashedSide } from '../joins/choose-hashed-side.ts';
import { type Alignment, copyCost, joinCost, moveCost } from './alignments.ts';
import { broadcast, COORDINATOR_ROWS, gather } from './exchanges.ts';
import type { Sides } from './key-filters.ts';
import { onlyPart, type Placed, type Placement, sitesOf } from './placed.ts';

/** The share of the right rows that may be left, if the work that remains is to be worth giving to one node. */
const MOST_LEFT = 0.1;

interface Key {
  readonly left: Column;
  readonly right: Column;
}

/** Broadcasts the left rows. Each site sends the right rows that have their keys to one node, which joins the two. */
export function byReducing(join: Join, { left, right }: Sides, placement: Placement): Alignment[] {
  const { estimator, topology } = placement;
  if (join.type === 'inner' || join.type === 'full' || left.rows > COORDINATOR_ROWS || !isSpread(right)) return [];
  const isKey = (key: { left: { kind: string }; right: { kind: string } }): key is Key =>
    key.left.kind === 'column' && key.right.kind === 'column';
  const [best] = joinKeys(join)
    .flatMap((key) => (!key.nullsMatch && isKey(key) && !isRestricted(join.right, key.right) ? key : []))
    .map((key) => ({
      key,
      rows: estimator.rows(joined('semi', join.right, join.left, [compared('=', key.right, key.left)])),
    }))
    .sort((a, b) => a.rows - b.rows);
  if (!best || best.rows > Math.min(COORDINATOR_ROWS, right.rows * MOST_LEFT)) return [];
  if (!isRepeatable(join.left) || isVolatilePlan(join.right)) return [];
  const sites = sitesOf(right.parts);
  const site = topology.nodes.find((node) => sites.some(({ name }) => name === node.name)) ?? present(sites[0]);
  const cost =
    copyCost(left, sites.length) +
    joinCost(right.rows / sites.length, left.rows) +
    copyCost({ ...right, rows: best.rows }) +
    joinCost(left.rows, best.rows) -
    (isInnerJoin(join.right) ? movedFor(right) * (1 - best.rows / right.rows) : 0);
  const build: Alignment['build'] = () => {
    const received = broadcast(left, sites, 'its keys choose the rows that the other side of a join sends', placement);
    const keys = { plan: join.left, received, column: best.key.left, sites: new Set(sites.map(({ name }) => name)) };
    const reduced = placement.place(reduce(join.right, best.key.right, keys, placement));
    const there = gather({ ...reduced, source: undefined }, site, 'the sides of a join are not co-located', placement);
    return [
      { left: { plan: received }, right: { plan: present(onlyPart(there)).plan, rows: there.rows }, sites: [site] },
    ];
  };
  return [{ cost, build }];
}

/** Whether a semi join already tests the column. It may well be by the same keys, so that little more would go. */
function isRestricted(plan: Plan, { id }: Column): boolean {
  const tests = (join: Join): boolean => joinKeys(join).some(({ left }) => left.kind === 'column' && left.id === id);
  return operatorsIn(plan).some((operator) => operator.kind === 'join' && operator.type === 'semi' && tests(operator));
}

function isInnerJoin(plan: Plan): boolean {
  return plan.kind === 'filter' || plan.kind === 'project'
    ? isInnerJoin(plan.input)
    : plan.kind === 'join' && plan.type === 'inner';
}

/** What the exchanges that it reads cost. */
function movedFor(placed: Placed): number {
  const receives: EstimatedReceive[] = placed.parts
    .flatMap(({ plan }) => operatorsIn(plan))
    .filter((plan) => plan.kind === 'receive');
  return receives.reduce((sum, { columns, expected = 0 }) => sum + moveCost({ ...placed, columns, rows: expected }), 0);
}

function isSpread({ parts }: Placed): boolean {
  const sites = sitesOf(parts);
  return sites.length > 1 && sites.every(({ kind }) => kind === 'node');
}

/** The left side: as it was planned, and as the `sites` receive it. */
interface Keys {
  readonly plan: Plan;
  readonly received: Plan;
  readonly column: Column;
  readonly sites: ReadonlySet<string>;
}

/** Tests `column` as far down as it can, since the rows may have to move for joins within the right side too. */
function reduce(plan: Plan, column: Column, keys: Keys, placement: Placement): Plan {
  if (subqueriesOf(plan).length > 0 || !operatorsIn(plan).some(({ kind }) => kind === 'join')) {
    return withKeys(plan, column, keys, placement);
  }
  const below = plan.kind === 'project' ? plan.items.find((item) => item.column.id === column.id)?.expression : column;
  if ((plan.kind === 'project' || plan.kind === 'filter') && below?.kind === 'column') {
    return mapInputs(plan, (input) => reduce(input, below, keys, placement));
  }
  if (plan.kind !== 'join' || plan.type !== 'inner' || plan.lateral) return withKeys(plan, column, keys, placement);
  const equal = joinKeys(plan)
    .map(({ left, right }) => [left, right].filter((side) => side.kind === 'column'))
    .filter((sides) => sides.some(({ id }) => id === column.id));
  const reduced = mapInputs(plan, (input) => {
    const own = [column, ...equal.flat()].find(({ id }) => outputsOf(input).has(id));
    return own ? reduce(input, own, keys, placement) : input;
  });
  return chooseHashedSide({ ...(reduced as Join), hashesLeft: undefined }, placement);
}

function withKeys(plan: Plan, column: Column, keys: Keys, placement: Placement): Plan {
  const placed = placement.place(plan);
  if (!isSpread(placed) || !sitesOf(placed.parts).every(({ name }) => keys.sites.has(name))) return plan;
  const copy = copyOf(keys.plan, placement.newColumn);
  const semi = joined('semi', plan, copy.plan, [compared('=', column, copy.columnFor(keys.column))]);
  const right = mapColumns(keys.received, copy.columnFor);
  const parts = placed.parts.map((part) => ({ ...part, plan: { ...semi, left: part.plan, right } }));
  const reduced = { parts, columns: placed.columns, rows: placement.estimator.rows(semi) };
  return placement.adopt(semi, reduced);
}
