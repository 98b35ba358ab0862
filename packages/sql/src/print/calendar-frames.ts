// A month before 29 March 01:00 is earlier than a month before 28 March 23:00, and days do the like where clocks change.
// PostgreSQL never moves the edge of a frame backwards, so each row's edge is the furthest that any row so far has had.
import { INTERVAL } from '@colonnade/catalog';
import { quoteText } from '@colonnade/protocol';
import { intervalOf } from '../functions/values/moments.ts';
import type { Column, Frame, FrameBound } from '../plan/expression.ts';
import type { Window } from '../plan/plan.ts';
import { windowText } from './aggregate-call.ts';
import { expressionText } from './expression.ts';
import type { Scope } from './scope.ts';
import type { Select } from './select.ts';
import type { Sql } from './syntax.ts';

type Offset = Extract<FrameBound, { offset: unknown }>;

function canMoveBack(bound: FrameBound, { timeZone = 'UTC' }: Frame): bound is Offset {
  if (!('offset' in bound) || bound.offset.kind !== 'literal' || bound.offset.value === null) return false;
  const { months, days } = intervalOf(bound.offset.value);
  return months !== 0n || (days !== 0n && timeZone !== 'UTC');
}

/** Replaces each such offset by a column of the SELECT, which has the time from the row to its edge. */
export function withSteadyEdges(plan: Window, select: Select, scope: Scope): { plan: Window; select: Select } {
  const [order] = plan.order;
  if (scope.statement.syntax.dialect !== 'kernel' || !order?.column.type.kind.startsWith('timestamp')) {
    return { plan, select };
  }
  const inner = scope.within(select);
  const key = inner.column(order.column).text;
  const distances = new Map<string, Column>();
  const steady = (bound: FrameBound, frame: Frame): FrameBound => {
    if (!canMoveBack(bound, frame)) return bound;
    const isEarlier = (bound.kind === 'preceding') !== order.descending;
    const offset = expressionText(bound.offset, inner);
    const zone = frame.timeZone === undefined ? '' : `, ${quoteText(frame.timeZone)}`;
    const own = `pg_add(${key}, ${isEarlier ? `pg_negate(${offset})` : offset}${zone})`;
    const edge = `${order.descending ? 'min' : 'max'}(${own}) OVER (${windowText(plan, undefined, inner)})`;
    const micros = `${isEarlier ? '-' : ''}(epoch_us(${edge}) - epoch_us(${key}))`;
    const text = `to_microseconds(CASE WHEN isfinite(${key}) THEN ${micros} ELSE 0 END)`;
    // No column of a plan has a negative id.
    const column = distances.get(text) ?? { kind: 'column', id: -1 - distances.size, name: 'distance', type: INTERVAL };
    distances.set(text, column);
    return { ...bound, offset: column };
  };
  const functions = plan.functions.map(({ frame, ...item }) =>
    frame?.unit === 'range'
      ? { ...item, frame: { ...frame, start: steady(frame.start, frame), end: steady(frame.end, frame) } }
      : { ...item, ...(frame && { frame }) },
  );
  if (distances.size === 0) return { plan, select };
  const added = [...distances].map(([text, { id }]) => [id, { text, plain: false }] as const);
  const columns = new Map<number, Sql>([...select.columns, ...added]);
  return { plan: { ...plan, functions }, select: scope.nest({ ...select, columns, windowed: true }) };
}
