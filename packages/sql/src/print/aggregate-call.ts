import { present, unsupported } from '@colonnade/protocol';
import { aggregateDefinitionOf } from '../functions/aggregates/resolve.ts';
import { orderSql } from '../functions/array-sql.ts';
import type { AggregateCall, Frame, FrameBound, SortKey } from '../plan/expression.ts';
import type { Window } from '../plan/plan.ts';
import { expressionText, orderedText } from './expression.ts';
import type { Scope } from './scope.ts';
import { clauses, type OrderKey, orderText } from './select.ts';

/** `bare` is for keys that are also the values of an aggregate. */
export function orderKeys(keys: readonly SortKey[], scope: Scope, bare = false): OrderKey[] {
  const keyed = !bare && scope.statement.syntax.dialect === 'kernel';
  return keys.map(({ column, descending, nullsFirst }) => ({
    sql: keyed ? orderSql(orderedText(column, scope), column.type) : orderedText(column, scope),
    descending,
    nullsFirst,
  }));
}

/** `inputOrder` is that of a sorted subquery, in which an aggregate with no order of its own takes its rows. */
export function aggregateText(
  call: AggregateCall,
  scope: Scope,
  inputOrder: readonly OrderKey[],
  window?: string,
): string {
  const { syntax } = scope.statement;
  const definition = aggregateDefinitionOf(call);
  const keys = orderKeys(call.order, scope, call.distinct || definition.withinGroup);
  const args = call.args.map((arg) => (call.name === 'grouping' ? expressionText : orderedText)(arg, scope));
  // PostgreSQL finds distinct values by sorting them, and users rely on that order.
  if (call.distinct && keys.length === 0) keys.push({ sql: args[0] ?? '', descending: false, nullsFirst: false });
  if (keys.length === 0) keys.push(...inputOrder);
  const filter = call.filter && `FILTER (WHERE ${expressionText(call.filter, scope)})`;
  const over = (name: string, ...operands: string[]): string =>
    clauses(
      `${name}(${clauses(call.distinct && 'DISTINCT', operands.join(', '), definition.ordered && orderText(keys))})`,
      definition.withinGroup && syntax.withinGroup && `WITHIN GROUP (${orderText(keys)})`,
      filter,
      window !== undefined && `OVER (${window})`,
    );
  if (definition.withinGroup) args.push(...keys.map((key) => key.sql));
  const rendering = present(syntax.aggregate(definition), `a rendering of ${call.name}`);
  return rendering({ call, args, type: syntax.type(call.type), over });
}

const BOUNDS = {
  unboundedPreceding: 'UNBOUNDED PRECEDING',
  currentRow: 'CURRENT ROW',
  unboundedFollowing: 'UNBOUNDED FOLLOWING',
};
const EXCLUSIONS = { currentRow: 'CURRENT ROW', group: 'GROUP', ties: 'TIES' };

function frameText({ unit, start, end, exclude }: Frame, { order }: Window, scope: Scope): string {
  const bound = (edge: FrameBound): string => {
    if (!('offset' in edge)) return BOUNDS[edge.kind];
    // The kernel would add the offset to the encoding.
    if (unit === 'range' && order[0]?.column.type.kind === 'numeric') {
      throw unsupported('RANGE with an offset over numeric with no scale', { hint: 'Cast the key to numeric(p,s).' });
    }
    return `${expressionText(edge.offset, scope)} ${edge.kind.toUpperCase()}`;
  };
  return clauses(
    `${unit.toUpperCase()} BETWEEN ${bound(start)} AND ${bound(end)}`,
    exclude && `EXCLUDE ${EXCLUSIONS[exclude]}`,
  );
}

export function windowText(plan: Window, frame: Frame | undefined, scope: Scope): string {
  return clauses(
    plan.partition.length > 0 && `PARTITION BY ${plan.partition.map((column) => scope.column(column).text).join(', ')}`,
    orderText(orderKeys(plan.order, scope)),
    frame && frameText(frame, plan, scope),
  );
}
