// What a query's run says about how its tables are laid out.
import type { Run } from '@colonnade/executor';
import { type DistributedPlan, type Fragment, joinKeys, operatorsIn } from '@colonnade/planner';
import { groupBy, present } from '@colonnade/protocol';
import type { Expression, Join, Plan } from '@colonnade/sql';
import type { JoinNote, Notes } from './entry.ts';

type Origin = readonly [table: number, column: number];
/** By the id of a plan's column: the stored column whose values it has. */
type Origins = Map<number, Origin>;

export function notesOf({ plan, measurements, scans }: Run): Notes {
  const origins = originsIn(plan);
  const joins = plan.fragments.flatMap((fragment) => operatorsIn(fragment.plan)).filter((one) => one.kind === 'join');
  const moved = plan.fragments.flatMap((fragment): Notes['moved'] => {
    if (!fragment.exchange || (fragment.exchange.kind === 'gather' && fragment.exchange.to.kind !== 'node')) return [];
    const tasks = measurements.tasks.filter((task) => task.fragment === fragment.id);
    const bytes = tasks.reduce((sum, task) => sum + task.bytesMoved, 0);
    const tables = sourcesOf(fragment, origins);
    return bytes > 0 ? tables.map((table) => [table, Math.round(bytes / tables.length)]) : [];
  });
  const unpruned = scans.flatMap(({ scan: { table, bounds = [] }, bytes, share }): Notes['unpruned'] =>
    share > 0.9 ? [...new Set(bounds.map(({ column }) => column))].map((column) => [table.id, column, bytes]) : [],
  );
  return { joins: joins.flatMap((join) => joinNotes(join, origins)), moved, unpruned };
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
  return [...groupBy(pairs, ([a, b]) => `${a[0]} ${b[0]}`).values()].map((same) => {
    const [[left], [right]] = present(same[0]);
    return [left, same.map(([a]) => a[1]), right, same.map(([, b]) => b[1])];
  });
}
