// PostgreSQL's manual suggests `array_agg(x) FROM (SELECT … ORDER BY …)`, so functions keep the order of their input.
import {
  type Aggregate,
  type Column,
  type Frame,
  type Plan,
  type Project,
  type SortKey,
  type Window,
  withoutRepeatedKeys,
} from '@colonnade/sql';
import { passOn } from '../compose/operators.ts';

const COLLECTING = new Set(['string_agg', 'array_agg', 'json_agg', 'json_object_agg', 'jsonb_agg', 'jsonb_object_agg']);
const PICKING = new Set(['first_value', 'last_value', 'nth_value']);
const POSITIONAL = new Set(['row_number', 'lag', 'lead', 'ntile']);
const ALL_ROWS: Frame = { unit: 'rows', start: { kind: 'unboundedPreceding' }, end: { kind: 'unboundedFollowing' } };

type WindowFunction = Window['functions'][number];

/** A plan's rows in any order, with the columns by which to put them back in theirs. */
export interface Unordered {
  readonly plan: Plan;
  readonly keys: readonly SortKey[];
}

export const ascending = (column: Column): SortKey => ({ column, descending: false, nullsFirst: false });

export function aggregateInOrder(aggregate: Aggregate, order: readonly SortKey[]): Aggregate {
  const aggregates = aggregate.aggregates.map(({ column, call }) => ({
    column,
    call: COLLECTING.has(call.name) && !call.distinct && call.order.length === 0 ? { ...call, order } : call,
  }));
  return { ...aggregate, aggregates };
}

/** The input's order settles the window's ties. Functions that ask which rows tie are left in a window without it. */
export function windowInOrder(window: Window, keys: readonly SortKey[]): Plan {
  if (keys.length === 0) return window;
  const moved = window.functions.map((item) => byPosition(item, window));
  const functions = moved.filter((item) => item !== undefined);
  if (functions.length === 0) return window;
  const others = window.functions.filter((_, at) => !moved[at]);
  const input = others.length > 0 ? { ...window, functions: others } : window.input;
  return { ...window, input, functions, order: withoutRepeatedKeys([...window.order, ...keys]) };
}

/** The function in a form that ignores ties, if it has one and the order of rows matters to it. */
function byPosition(item: WindowFunction, { order }: Window): WindowFunction | undefined {
  const { call, frame } = item;
  if (POSITIONAL.has(call.name)) return item;
  if (call.name.endsWith('rank') || call.name === 'cume_dist') return undefined;
  if (frame?.exclude === 'group' || frame?.exclude === 'ties') return undefined;
  if (frame?.unit === 'rows') return item;
  // With no ORDER BY all rows tie, so any other frame is the whole partition.
  const isSensitive = order.length === 0 && (COLLECTING.has(call.name) || PICKING.has(call.name));
  return isSensitive ? { ...item, frame: { ...ALL_ROWS, exclude: frame?.exclude } } : undefined;
}

/** Rows that are sorted already are left as they are, so their further keys settle the ties. */
export function orderOfSort(own: readonly SortKey[], keys: readonly SortKey[]): readonly SortKey[] {
  const isSame = ({ column, descending, nullsFirst }: SortKey, other: SortKey | undefined): boolean =>
    column.id === other?.column.id && descending === other.descending && nullsFirst === other.nullsFirst;
  return own.every((key, at) => isSame(key, keys[at])) ? keys : own;
}

/** The project gives the keys too, as its own columns where it has them. */
export function projectInOrder(project: Project, below: readonly SortKey[]): Unordered {
  if (below.length === 0) return { plan: project, keys: [] };
  const given = new Map(
    project.items
      .toReversed()
      .flatMap(({ column, expression }) => (expression.kind === 'column' ? [[expression.id, column]] : [])),
  );
  const lacking = below.filter(({ column }) => !given.has(column.id)).map(({ column }) => passOn(column));
  const keys = below.map((key) => ({ ...key, column: given.get(key.column.id) ?? key.column }));
  return { plan: { ...project, items: [...project.items, ...lacking] }, keys };
}

/** Rows that had an order leave a window in that of its ORDER BY. */
export function orderAfter({ partition, order }: Window, keys: readonly SortKey[]): readonly SortKey[] {
  if (keys.length === 0 || order.length === 0) return keys;
  return withoutRepeatedKeys([...partition.map(ascending), ...order, ...keys]);
}
