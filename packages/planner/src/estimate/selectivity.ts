import type { Column, Expression, Scan } from '@colonnade/sql';
import { columnsIn } from '../analysis/columns.ts';
import { conjunctsOf, isCall, listOf, partition } from '../analysis/conditions.ts';
import { pointsOf, type ValueSet, valueSetsOf } from '../analysis/value-sets.ts';
import { mostValues } from './most-values.ts';

export interface ColumnEstimate {
  /** Where its values come from. */
  readonly scan: Scan;
  readonly distinct: number;
  /** The distinct values that it had there, before any filter or join. */
  readonly domain: number;
  /** How many values a filter has listed for it. */
  readonly listed?: number;
  readonly nullShare: number;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
  /** The shares of its rows that have the commonest hash slots, and NULL. Absent where its table's no longer tell. */
  readonly common?:
    | { readonly slots: readonly (readonly [slot: number, share: number])[]; readonly nulls: number }
    | undefined;
}

type LookUp = (column: Column) => ColumnEstimate | undefined;

const EQUAL = 0.02;
const OTHER_TEST = 0.1;
const UNEQUAL = 0.3;
const INEQUALITIES = new Set(['<', '<=', '>', '>=']);

/** A function of one column has at most as many values as that column. Of a part of a document, that says too little. */
export function expressionEstimate(expression: Expression, lookUp: LookUp): ColumnEstimate | undefined {
  const [column, other] = columnsIn(expression);
  const isPart = column?.type.kind === 'jsonb' && expression.kind !== 'column';
  const estimate = column && !other && !isPart ? lookUp(column) : undefined;
  if (!estimate || expression.kind === 'column') return estimate;
  const most = mostValues(expression);
  const [distinct, domain] = [Math.min(estimate.distinct, most), Math.min(estimate.domain, most)];
  return { ...estimate, distinct, domain, min: undefined, max: undefined, common: undefined };
}

/** The share of rows for which a condition is true. */
export function selectivity(condition: Expression, lookUp: LookUp): number {
  // The tests of one column are taken together, as the two ends of a range are far from independent.
  const [simple, others] = partition(
    conjunctsOf(condition),
    (conjunct) => columnsIn(conjunct).length === 1 && valueSetsOf(conjunct).size === 1,
  );
  const sets = valueSetsOf(condition);
  const columns = new Map(simple.flatMap(columnsIn).map((column) => [column.id, column]));
  let share = others.reduce((product, conjunct) => product * guessShare(conjunct, lookUp), 1);
  for (const [id, set] of sets) {
    const column = columns.get(id);
    if (column) share *= setShare(set, lookUp(column));
  }
  return share;
}

function guessShare(condition: Expression, lookUp: LookUp): number {
  if (condition.kind !== 'call') return 0.5;
  const [first] = condition.args;
  if (isCall(condition, 'or'))
    return 1 - condition.args.reduce((rest, arg) => rest * (1 - selectivity(arg, lookUp)), 1);
  if (first && condition.name === 'not') return 1 - selectivity(first, lookUp);
  if (condition.name === '<>') return 1 - EQUAL;
  if (condition.name === '=') return EQUAL;
  const list = listOf(condition);
  if (list) return Math.min(0.5, list.constants.length * EQUAL);
  return INEQUALITIES.has(condition.name) ? UNEQUAL : OTHER_TEST;
}

function setShare(set: ValueSet, estimate: ColumnEstimate | undefined): number {
  const nullShare = estimate?.nullShare ?? EQUAL;
  const points = pointsOf(set);
  const share = points
    ? points.length * (estimate ? 1 / (estimate.listed ?? estimate.domain) : EQUAL)
    : rangeShare(set, estimate);
  return Math.min(1, share) * (1 - nullShare) + (set.nulls ? nullShare : 0);
}

function rangeShare({ ranges }: ValueSet, estimate: ColumnEstimate | undefined): number {
  const { min, max, domain = 1 } = estimate ?? {};
  if (min === undefined || max === undefined || min === max) {
    if (!ranges[0]?.low && !ranges.at(-1)?.high) return 1 - EQUAL;
    return estimate ? UNEQUAL : OTHER_TEST;
  }
  return ranges.reduce((sum, { low, high }) => {
    const span = Math.min(max, Number(high?.value ?? max)) - Math.max(min, Number(low?.value ?? min));
    return span >= 0 ? sum + Math.max(span / (max - min), 1 / domain) : sum;
  }, 0);
}

/** The two sides of an equality of a join. A side that is unknown is taken for a key, and given as its rows. */
export interface KeyEstimate {
  readonly left: ColumnEstimate | number;
  readonly right: ColumnEstimate | number;
}

const domainOf = (side: ColumnEstimate | number): number => (typeof side === 'number' ? side : side.domain);
const distinctOf = (side: ColumnEstimate | number): number => (typeof side === 'number' ? side : side.distinct);

/**
 * The values of one side that its rows are taken to be drawn from. A calendar spans centuries and its facts a few years,
 * and a filter that leaves few enough of its days asks about those years.
 */
function domainBeside(side: ColumnEstimate | number, other: ColumnEstimate | number): number {
  if (typeof side === 'number' || typeof other === 'number') return domainOf(side);
  const { min = Number.NaN, max = Number.NaN, domain, distinct } = side;
  const overlap = Math.min(max, other.max ?? Number.NaN) - Math.max(min, other.min ?? Number.NaN);
  const within = (domain * overlap) / (max - min);
  return distinct <= within ? within : domain;
}

/** How many values a column has left after a condition, if that lists them. */
export function valuesLeft(condition: Expression, { id }: Column): number {
  const set = valueSetsOf(condition).get(id);
  const points = set && pointsOf(set);
  return points ? Math.max(1, points.length + Number(set.nulls)) : Number.POSITIVE_INFINITY;
}

/** The share of all pairs of rows that agree on the keys. */
export function keySelectivity(keys: readonly KeyEstimate[], rowsOf: (scan: Scan) => number): number {
  const scanOf = (side: ColumnEstimate | number): Scan | undefined =>
    typeof side === 'number' ? undefined : side.scan;
  let share = 1;
  let rest = keys;
  for (let [first] = rest; first; [first] = rest) {
    const [left, right] = [scanOf(first.left), scanOf(first.right)];
    const [composite, others] = partition(rest, (key) => scanOf(key.left) === left && scanOf(key.right) === right);
    const domains = composite.map((key) =>
      Math.max(domainBeside(key.left, key.right), domainBeside(key.right, key.left)),
    );
    // A key of several columns has no more values than the smaller table has rows.
    const limit = left && right ? Math.min(rowsOf(left), rowsOf(right)) : 1;
    const product = domains.reduce((all, domain) => all * domain, 1);
    share /= Math.max(...domains, Math.min(product, limit));
    rest = others;
  }
  return share;
}

/** The share of the left rows whose keys the right side has. */
export function matchedShare(keys: readonly KeyEstimate[]): number {
  return Math.min(1, ...keys.map((key) => distinctOf(key.right) / domainOf(key.left)));
}
