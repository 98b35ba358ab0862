import { and, isNull, not, raise, resolveAggregate, resolveFunction } from '../../functions/index.ts';
import { checkLimit } from '../../limits.ts';
import type { Column, SortKey } from '../../plan/expression.ts';
import type { Plan, Window } from '../../plan/plan.ts';
import { windowKey } from '../expressions/windows.ts';
import { Operands } from '../operators.ts';
import type { Ordering, Scope, WindowUse } from '../scope.ts';
import type { Regroup } from './aggregate.ts';

/** One operator for each window of the query. */
export function computeWindows(input: Plan, regroup: Regroup, scope: Scope): Plan {
  const windows = new Map<string, { window: WindowUse; uses: [Column, WindowUse][] }>();
  for (const [column, use] of scope.level.windows.uses) {
    const group = windows.get(windowKey(use)) ?? { window: use, uses: [] };
    windows.set(windowKey(use), group);
    group.uses.push([column, use]);
  }
  checkLimit('planDepth', windows.size);
  const reorder = (item: Ordering): Ordering => ({ ...item, expression: regroup(item.expression) });
  const operands = new Operands(input, scope.context);
  // As in PostgreSQL, `OVER ()` comes last, and so sees the order that another window leaves.
  const isBare = ({ partition, order }: WindowUse): number => Number(partition.length + order.length === 0);
  const stacked = [...windows.values()].sort((a, b) => isBare(a.window) - isBare(b.window));
  const operators = stacked.map(({ window, uses }) => ({
    partition: [...new Set(window.partition.map((key) => operands.column(regroup(key))))],
    order: operands.sortKeys(window.order.map(reorder)),
    functions: uses.map(([column, { call, frame }]) => ({
      column,
      call: operands.call({ ...call, args: call.args.map(regroup), filter: call.filter && regroup(call.filter) }),
      frame,
    })),
  }));
  return operators.reduce<Plan>(
    (below, operator) => withFirstBuckets({ kind: 'window', input: below, ...operator }, scope),
    operands.plan,
  );
}

/** PostgreSQL reads the operand of `ntile` from a partition's first row, and the kernel would from each row. */
function withFirstBuckets(window: Window, { context }: Scope): Window {
  const firsts: Window['functions'][number][] = [];
  const functions = window.functions.map((item) => {
    const [buckets] = item.call.args;
    if (item.call.name !== 'ntile' || !buckets || buckets.kind === 'literal') return item;
    const first = context.newColumn('buckets', buckets.type);
    firsts.push({ column: first, call: { ...item.call, name: 'first_value' } });
    const startsLate = and([isNull(first), not(isNull(buckets))]);
    const refusal = raise(
      '0A000',
      'ntile of NULL in the first row of a partition, and not in all, is not supported',
      first.type,
    );
    const checked = resolveFunction('case', [startsLate, refusal, first], context.environment);
    return { ...item, call: { ...item.call, args: [checked] } };
  });
  return firsts.length === 0 ? window : { ...window, input: { ...window, functions: firsts }, functions };
}

export function ranked(
  ranking: 'row_number' | 'rank',
  input: Plan,
  partition: readonly Column[],
  order: readonly SortKey[],
  { context }: Scope,
): { plan: Plan; column: Column } {
  const { name, type } = resolveAggregate(ranking, [], [], context.environment);
  const column = context.newColumn(ranking, type);
  const call = { name, args: [], type, distinct: false, order: [] };
  return { plan: { kind: 'window', input, partition, order, functions: [{ column, call }] }, column };
}
