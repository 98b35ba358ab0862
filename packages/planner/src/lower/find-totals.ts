// A fragment that only adds up whole numbers, or finds their extremes, needs no query if its rows are few.

import { isWhole, sameType } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { Branch, Column, Expression, Plan } from '@colonnade/sql';
import { readsOf } from '../analysis/columns.ts';
import { isCall } from '../analysis/conditions.ts';
import { positionsInLeaves } from '../analysis/picks.ts';
import { definitionsOf, substitute } from '../compose/substitute.ts';
import type { WeightedCall } from './count-by-weight.ts';

type Fold = Omit<node.Total, 'orZero'>;

export function findTotals({ plan, columns }: Branch): node.Totals | undefined {
  let results: readonly Expression[] = columns;
  let below: Plan = plan;
  for (; below.kind === 'project'; below = below.input) {
    const definitions = definitionsOf(below.items);
    results = results.map((result) => substitute(result, definitions));
    if (!results.every((result) => result.kind === 'column' || zeroForNull(result))) return undefined;
  }
  if (below.kind !== 'aggregate' || below.groups.length > 0 || below.sets || results.length === 0) return undefined;
  const read = readsOf(below.aggregates.flatMap(({ call }) => call.args));
  const positions = positionsInLeaves({ plan: below.input, columns: read });
  if (!positions || !read.every(({ type }) => isWhole(type))) return undefined;
  const folds = new Map(below.aggregates.map(({ column, call }) => [column.id, foldOf(call, read)]));
  const totals = results.map((result) => {
    const column = zeroForNull(result) ?? (result as Column);
    const fold = folds.get(column.id);
    return fold && { ...fold, orZero: column !== result };
  });
  return totals.every((total) => total !== undefined) ? { positions, totals } : undefined;
}

function foldOf(
  { name, args, type, distinct, filter, counts }: WeightedCall,
  read: readonly Column[],
): Fold | undefined {
  const [value, other] = args;
  if (!value || other || distinct || filter) return undefined;
  const at = ({ id }: Column): number => read.findIndex((column) => column.id === id);
  if (name === 'min' || name === 'max')
    return value.kind === 'column' && sameType(value.type, type) ? { fold: name, column: at(value) } : undefined;
  if ((name !== 'sum' && name !== 'total') || type.kind !== 'bigint') return undefined;
  if (value.kind === 'column') return { fold: 'sum', column: at(value) };
  if (counts?.value?.kind !== 'column') return undefined;
  return { fold: 'sum', column: at(counts.weight), unlessNull: at(counts.value) };
}

/** The column of `coalesce(column, 0)`. */
function zeroForNull(expression: Expression): Column | undefined {
  const [value, fallback, more] = isCall(expression, 'coalesce') ? expression.args : [];
  const isZero = fallback?.kind === 'literal' && fallback.type.kind === 'bigint' && fallback.value === 0n;
  return value?.kind === 'column' && isZero && !more ? value : undefined;
}
