// Ranges of a key that has several parts, which are compared in turn.

import { INTEGER, type RowBound, type ScalarType, type Share, type SqlType, type Value } from '@colonnade/catalog';
import { call, integerLiteral } from '../../functions/constructors.ts';
import { and, compareTyped, FALSE, isNull, not, or, parseValue, TRUE } from '../../functions/index.ts';
import type { Expression } from '../../plan/expression.ts';
import { compared } from './bounds.ts';

export type RowRange = Extract<Share, { kind: 'rows' }>;
type Types = readonly SqlType[];

const known = new WeakMap<RowBound, readonly NonNullable<Value>[]>();

export function valuesOfBound(bound: RowBound, types: Types): readonly NonNullable<Value>[] {
  const values = known.get(bound) ?? bound.values.map((text, at) => parseValue(text, types[at] as ScalarType, 'UTC'));
  known.set(bound, values);
  return values;
}

export function compareBounds(a: RowBound, b: RowBound, types: Types): number {
  const [left, right] = [valuesOfBound(a, types), valuesOfBound(b, types)];
  const side = ({ values, rest }: RowBound, at: number): number =>
    at < values.length ? 0 : rest === 'maxvalue' ? 1 : -1;
  for (const [at, type] of types.entries()) {
    const [x, y] = [left[at], right[at]];
    if (x === undefined || y === undefined) return side(a, at) - side(b, at);
    const order = compareTyped(x, y, type);
    if (order !== 0) return order;
  }
  return 0;
}

export const rangesOverlap = (a: RowRange, b: RowRange, types: Types): boolean =>
  compareBounds(a.from, b.to, types) < 0 && compareBounds(b.from, a.to, types) < 0;

const typesOf = (keys: readonly Expression[]): Types => keys.map(({ type }) => type);
const noneNull = (keys: readonly Expression[]): Expression[] => keys.map((key) => not(isNull(key)));

/** Whether a key with no NULL is below a bound, or at or above it, going by its parts from `at` on. */
function beside(keys: readonly Expression[], side: '<' | '>', bound: RowBound, at = 0): Expression {
  const [key, value] = [keys[at], valuesOfBound(bound, typesOf(keys))[at]];
  if (!key || value === undefined) return (bound.rest === 'maxvalue') === (side === '<') ? TRUE : FALSE;
  const ifEqual = beside(keys, side, bound, at + 1);
  if (ifEqual.kind === 'literal') return compared(key, ifEqual.value ? `${side}=` : side, value);
  return or([compared(key, side, value), and([compared(key, '=', value), ifEqual])]);
}

/** It is never NULL. The parts on which both ends agree are tested by themselves, so that the next can prune. */
export function withinRows(keys: readonly Expression[], { from, to }: RowRange): Expression {
  const [low, high] = [valuesOfBound(from, typesOf(keys)), valuesOfBound(to, typesOf(keys))];
  const agreed: Expression[] = [];
  for (const [at, key] of keys.entries()) {
    const [x, y] = [low[at], high[at]];
    if (x === undefined || y === undefined || compareTyped(x, y, key.type) !== 0) break;
    agreed.push(compared(key, '=', x));
  }
  return and([
    ...agreed,
    beside(keys, '>', from, agreed.length),
    beside(keys, '<', to, agreed.length),
    ...noneNull(keys),
  ]);
}

/** The position of the share that takes a key, by a binary search. */
export function rowsFinder(shares: readonly (RowRange | 'default')[], keys: readonly Expression[]): Expression {
  const fallback = integerLiteral(shares.indexOf('default'));
  const ranges = shares.flatMap((share, position) => (share === 'default' ? [] : { ...share, position }));
  const search = (some: typeof ranges): Expression => {
    const half = some.length >> 1;
    const range = some[half];
    if (!range) return fallback;
    const arms =
      half > 0
        ? [beside(keys, '<', range.from), search(some.slice(0, half)), search(some.slice(half))]
        : [withinRows(keys, range), integerLiteral(range.position), fallback];
    return call('case', arms, INTEGER);
  };
  return search(ranges.sort((a, b) => compareBounds(a.from, b.from, typesOf(keys))));
}
