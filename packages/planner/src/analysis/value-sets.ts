import type { SqlType, Value } from '@colonnade/catalog';
import {
  type Column,
  compareTyped,
  DAY,
  dateOfTimestamp,
  type Expression,
  isInfiniteTimestamp,
  localTimesOf,
  operandsOf,
} from '@colonnade/sql';
import { uncast } from './casts.ts';
import { type Comparator, comparisonOf, isCall, isTrue, listOf } from './conditions.ts';
import { memoized } from './memoized.ts';

export interface Limit {
  readonly value: NonNullable<Value>;
  readonly open: boolean;
}

/** An absent end is unbounded. */
export interface Range {
  readonly low?: Limit | undefined;
  readonly high?: Limit | undefined;
}

/** The values that a column may have. The ranges ascend, and do not overlap. */
export interface ValueSet {
  readonly type: SqlType;
  readonly ranges: readonly Range[];
  readonly nulls: boolean;
}

/** By column id. A column that is absent may have any value. */
export type ValueSets = ReadonlyMap<number, ValueSet>;

export const isEmptySet = (set: ValueSet): boolean => set.ranges.length === 0 && !set.nulls;

/** The set's values other than NULL, if it is a list of single values. */
export function pointsOf(set: ValueSet): NonNullable<Value>[] | undefined {
  const points = set.ranges.flatMap(({ low, high }) =>
    low && high && compareTyped(low.value, high.value, set.type) === 0 ? [low.value] : [],
  );
  return points.length === set.ranges.length ? points : undefined;
}

/** What the columns may be in a row for which the condition is true. */
export const valueSetsOf: (condition: Expression) => ValueSets = memoized(setsWhere);

function setsWhere(condition: Expression): ValueSets {
  if (isCall(condition, 'and')) return intersectSets(condition.args.map(valueSetsOf));
  if (isCall(condition, 'or')) return uniteSets(condition.args.map(valueSetsOf));
  const [tested, ifNull, other] = isCall(condition, 'coalesce') ? condition.args : [];
  return tested && ifNull && isTrue(ifNull) && !other
    ? unlessFalse(tested)
    : setsOf(oppositeOf(condition) ?? testOf(condition));
}

const OPPOSITE = { '=': '<>', '<>': '=', '<': '>=', '<=': '>', '>': '<=', '>=': '<' } as const;

function oppositeOf(condition: Expression): Test | undefined {
  const [negated] = isCall(condition, 'not') ? condition.args : [];
  const comparison = negated && comparisonOf(negated);
  if (!comparison) return undefined;
  const { operand, comparator, constant } = comparison;
  return { operand, ranges: rangesOf(OPPOSITE[comparator], constant.value), nulls: false };
}

/** Whether no row that meets the constraint has values from the sets. It stops at the first conjunct that shows so. */
export function rulesOut(constraint: Expression, sets: ValueSets): boolean {
  const left = new Map(sets);
  return (isCall(constraint, 'and') ? constraint.args : [constraint]).some((conjunct) => {
    for (const [id, set] of setsWhere(conjunct)) {
      const known = left.get(id);
      const both = known ? intersect(known, set) : set;
      if (isEmptySet(both)) return true;
      left.set(id, both);
    }
    return false;
  });
}

/** What the columns may be in a row for which the condition is true or NULL, as a CHECK asks. */
function unlessFalse(condition: Expression): ValueSets {
  if (isCall(condition, 'and')) return intersectSets(condition.args.map(unlessFalse));
  if (isCall(condition, 'or')) return uniteSets(condition.args.map(unlessFalse));
  if (operandsOf(condition).some((operand) => operand.kind === 'literal' && operand.value === null)) return new Map();
  const test = testOf(condition);
  return setsOf(test && (comparisonOf(condition) ?? listOf(condition)) ? { ...test, nulls: true } : test);
}

interface Test {
  readonly operand: Expression;
  readonly ranges: readonly Range[];
  readonly nulls: boolean;
}

function setsOf(given: Test | undefined): ValueSets {
  const test = given && (beforeWidening(given) ?? given);
  const column = test && comparedColumn(test.operand);
  if (!test || !column) return new Map();
  return new Map([[column.id, { type: column.type, ranges: merged(column.type, test.ranges), nulls: test.nulls }]]);
}

function testOf(condition: Expression): Test | undefined {
  const comparison = comparisonOf(condition);
  if (comparison) {
    const { operand, comparator, constant } = comparison;
    return { operand, ranges: rangesOf(comparator, constant.value), nulls: false };
  }
  const list = listOf(condition);
  if (list) return { ...list, ranges: list.constants.flatMap(({ value }) => rangesOf('=', value)), nulls: false };
  const negated = isCall(condition, 'not');
  const test = negated ? condition.args[0] : condition;
  const operand = test && isCall(test, 'is null') ? test.args[0] : undefined;
  return operand && { operand, ranges: negated ? [{}] : [], nulls: !negated };
}

/** A test of a date or a timestamp that is cast to a wider type, as when it meets `now()`, made a looser one of itself. */
function beforeWidening({ operand: cast, ranges, nulls }: Test): Test | undefined {
  const [operand, zone] = isCall(cast, 'cast') || isCall(cast, 'cast in zone') ? cast.args : [];
  const from = operand?.type.kind;
  const widens = from === 'date' ? cast.type.kind === 'timestamp' || !!zone : from === 'timestamp' && !!zone;
  if (!operand || !widens || ('precision' in cast.type && cast.type.precision !== undefined)) return undefined;
  const narrowed = (limit: Limit | undefined, side: 0 | 1): Limit | undefined => {
    if (!limit) return undefined;
    const moment = BigInt(limit.value);
    const value = zone?.kind === 'literal' ? localTimesOf(moment, String(zone.value))[side] : moment;
    if (from === 'timestamp') return { ...limit, value };
    return {
      value: dateOfTimestamp(value),
      open: value % DAY === 0n ? limit.open : side === 0 && !isInfiniteTimestamp(value),
    };
  };
  const all = ranges.map(({ low, high }) => ({ low: narrowed(low, 0), high: narrowed(high, 1) }));
  return { operand, nulls, ranges: all.filter(({ low, high }) => reaches(operand.type, low, high)) };
}

/** The column that an operand stands for, where constants of the operand's type are also values of the column's. */
function comparedColumn(operand: Expression): Column | undefined {
  const column = operand.type.kind === 'decimal' || operand.type.kind === 'numeric' ? operand : uncast(operand);
  return column.kind === 'column' && column.type.kind !== 'array' ? column : undefined;
}

function rangesOf(comparator: Comparator, value: Value): Range[] {
  if (value === null) return [];
  const [open, closed] = [
    { value, open: true },
    { value, open: false },
  ];
  switch (comparator) {
    case '=':
      return [{ low: closed, high: closed }];
    case '<>':
      return [{ high: open }, { low: open }];
    case '<':
      return [{ high: open }];
    case '<=':
      return [{ high: closed }];
    case '>':
      return [{ low: open }];
    case '>=':
      return [{ low: closed }];
  }
}

/** By halves, since each `<>` adds a range: one after another, many would take quadratic time. */
function intersectSets(all: readonly ValueSets[]): ValueSets {
  if (all.length < 2) return all[0] ?? new Map();
  const half = all.length >> 1;
  const result = new Map(intersectSets(all.slice(0, half)));
  for (const [id, set] of intersectSets(all.slice(half))) {
    const known = result.get(id);
    result.set(id, known ? intersect(known, set) : set);
  }
  return result;
}

function uniteSets(all: readonly ValueSets[]): ValueSets {
  const result = new Map<number, ValueSet>();
  for (const [id, { type }] of all[0] ?? []) {
    const sets = all.flatMap((alternative) => alternative.get(id) ?? []);
    if (sets.length < all.length) continue;
    const ranges = sets.flatMap((set) => set.ranges);
    result.set(id, { type, ranges: merged(type, ranges), nulls: sets.some((set) => set.nulls) });
  }
  return result;
}

function intersect(a: ValueSet, b: ValueSet): ValueSet {
  const { type } = a;
  const ranges: Range[] = [];
  let [i, j] = [0, 0];
  for (let x = a.ranges[i], y = b.ranges[j]; x && y; x = a.ranges[i], y = b.ranges[j]) {
    const endsFirst = compareEnds(type, x.high, y.high, 1) < 0;
    const low = compareEnds(type, x.low, y.low, -1) > 0 ? x.low : y.low;
    const high = endsFirst ? x.high : y.high;
    if (reaches(type, low, high)) ranges.push({ low, high });
    if (endsFirst) i++;
    else j++;
  }
  return { type, ranges, nulls: a.nulls && b.nulls };
}

function merged(type: SqlType, ranges: readonly Range[]): Range[] {
  const result: Range[] = [];
  for (const range of ranges.toSorted((a, b) => compareEnds(type, a.low, b.low, -1))) {
    const last = result.at(-1);
    if (!last || !reaches(type, range.low, last.high)) result.push(range);
    else if (compareEnds(type, range.high, last.high, 1) > 0) result[result.length - 1] = { ...last, high: range.high };
  }
  return result;
}

/** Orders two lower ends (`side` -1) or two upper ends (1). */
function compareEnds(type: SqlType, a: Limit | undefined, b: Limit | undefined, side: 1 | -1): number {
  if (!a || !b) return side * (Number(!a) - Number(!b));
  return compareTyped(a.value, b.value, type) || side * (Number(b.open) - Number(a.open));
}

function reaches(type: SqlType, low: Limit | undefined, high: Limit | undefined): boolean {
  if (!low || !high) return true;
  const order = compareTyped(low.value, high.value, type);
  return order < 0 || (order === 0 && !low.open && !high.open);
}
