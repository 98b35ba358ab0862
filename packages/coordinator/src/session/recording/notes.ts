// What a query's run says about how its tables are laid out.
import { type Bound, dataOf, summarize, type TableStatistics } from '@colonnade/catalog';
import type { Run } from '@colonnade/executor';
import { type DistributedPlan, type Fragment, joinKeys, operatorsIn } from '@colonnade/planner';
import { groupBy, present } from '@colonnade/protocol';
import type { Expression, Join, Plan } from '@colonnade/sql';
import type { JoinNote, Notes } from './entry.ts';

/** A filter is worth sorting for if it keeps at most this share of the rows. */
const SELECTIVE = 0.25;

type Origin = readonly [table: number, column: number];
/** By the id of a plan's column: the stored column whose values it has. */
type Origins = Map<number, Origin>;

export function notesOf({ plan, measurements, scans, state }: Run): Notes {
  const origins = originsIn(plan);
  const operators = plan.fragments.flatMap((fragment) => operatorsIn(fragment.plan));
  const joins = operators.filter((one) => one.kind === 'join');
  const moved = plan.fragments.flatMap((fragment): Notes['moved'] => {
    if (!fragment.exchange || (fragment.exchange.kind === 'gather' && fragment.exchange.to.kind !== 'node')) return [];
    const tasks = measurements.tasks.filter((task) => task.fragment === fragment.id);
    const bytes = tasks.reduce((sum, task) => sum + task.bytesMoved, 0);
    const tables = sourcesOf(fragment, origins);
    return bytes > 0 ? tables.map((table) => [table, Math.round(bytes / tables.length)]) : [];
  });
  const filters = scans.flatMap(({ scan: { table, bounds = [] }, bytes, share }): Notes['filters'] => {
    const statistics = summarize(dataOf(state, table.id).segments);
    const columns = bounds.filter((bound) => shareWithin(bound, statistics) <= SELECTIVE).map(({ column }) => column);
    return [...new Set(columns)].map((column) => [table.id, column, share > 2 * SELECTIVE ? bytes : 0]);
  });
  const groupings = plan.fragments.flatMap((fragment) => groupingNotes(fragment, origins));
  const tables = [...new Set(scans.map(({ scan }) => scan.table.id))];
  const grouped = operators.some(({ kind }) => kind === 'aggregate') ? tables : undefined;
  return { joins: [...joins.flatMap((join) => joinNotes(join, origins)), ...groupings], moved, filters, grouped };
}

function shareWithin(bound: Bound, statistics: TableStatistics): number {
  const { distinct = 0, min = Number.NaN, max = Number.NaN } = statistics.columns.get(bound.column) ?? {};
  if (bound.kind === 'in') return bound.values.length / distinct;
  if (bound.kind !== 'range') return 1;
  return (Math.min(max, Number(bound.high ?? max)) - Math.max(min, Number(bound.low ?? min))) / (max - min);
}

function groupingNotes({ plan, exchange }: Fragment, origins: Origins): JoinNote[] {
  const groups = (top: Plan): boolean => (top.kind === 'project' ? groups(top.input) : top.kind === 'aggregate');
  if (exchange?.kind !== 'shuffle' || !groups(plan)) return [];
  const keys = exchange.keys.map(({ id }) => origins.get(id));
  const table = keys[0]?.[0];
  if (table === undefined || !keys.every((key) => key?.[0] === table)) return [];
  const columns = keys.map((key) => present(key)[1]);
  return [[table, columns, table, columns]];
}

function originsIn({ fragments }: DistributedPlan): Origins {
  const origins: Origins = new Map();
  const pass = (from: number | undefined, to: number): void => {
    const origin = from === undefined ? undefined : origins.get(from);
    if (origin) origins.set(to, origin);
  };
  const learn = (operator: Plan): void => {
    if (operator.kind === 'scan')
      for (const [at, { id }] of operator.columns.entries())
        origins.set(id, [operator.table.id, present(operator.sources[at])]);
    else if (operator.kind === 'project')
      for (const { column, expression } of operator.items) pass(columnIn(expression), column.id);
    else if (operator.kind === 'receive') {
      const sent = fragments.find(({ id }) => id === operator.fragment)?.columns;
      for (const [at, { id }] of operator.columns.entries()) pass(sent?.[at]?.id, id);
    }
  };
  // An operator is listed before its inputs.
  for (const { plan } of fragments) operatorsIn(plan).reverse().forEach(learn);
  return origins;
}

function columnIn(expression: Expression | undefined): number | undefined {
  return expression?.kind === 'column' ? expression.id : undefined;
}

function sourcesOf({ columns, exchange }: Fragment, origins: Origins): number[] {
  const telling = exchange?.kind === 'shuffle' ? exchange.keys : columns;
  return [...new Set(telling.flatMap(({ id }) => origins.get(id)?.[0] ?? []))];
}

function joinNotes(join: Join, origins: Origins): JoinNote[] {
  const pairs = joinKeys(join).flatMap(({ left, right }): [Origin, Origin][] => {
    const [a, b] = [left, right].map((side) => origins.get(columnIn(side) ?? -1));
    return a && b ? [a[0] <= b[0] ? [a, b] : [b, a]] : [];
  });
  pairs.sort(([a], [b]) => a[1] - b[1]);
  return [...groupBy(pairs, ([a, b]) => `${a[0]} ${b[0]}`).values()].map((same) => {
    const [[left], [right]] = present(same[0]);
    return [left, same.map(([a]) => a[1]), right, same.map(([, b]) => b[1])];
  });
}
