import { present } from '@colonnade/protocol';
import { type Aggregate, type Branch, columnsOf, literal, type Plan } from '@colonnade/sql';
import { freeColumns } from '../analysis/columns.ts';
import { copyOf } from '../compose/copy.ts';
import type { Planning } from '../planning.ts';

/**
 * In a correlated query over no rows, the kernel gives the empty grouping set once at most, and NULL for `grouping`.
 * So there, each empty set becomes a plain aggregate of its own.
 */
export function separateTotals(aggregate: Aggregate, planning: Planning): Plan {
  const { sets = [], groups } = aggregate;
  const totals = sets.filter((set) => set.length === 0);
  if (totals.length === 0 || groups.length === 0 || freeColumns(aggregate).length === 0) return aggregate;
  const columns = columnsOf(aggregate);
  const grouped = { plan: { ...aggregate, sets: sets.filter((set) => set.length > 0) }, columns };
  return { kind: 'union', columns, members: [grouped, ...totals.map(() => total(aggregate, planning))] };
}

function total(original: Aggregate, { newColumn }: Planning): Branch {
  const { input, groups, aggregates } = copyOf(original, newColumn).plan as Aggregate;
  const values = [
    ...groups.map(({ type }) => literal(type, null)),
    ...aggregates.map(({ column, call }) =>
      call.name === 'grouping' ? literal(call.type, 2n ** BigInt(call.args.length) - 1n) : column,
    ),
  ];
  const items = columnsOf(original).map(({ name, type }, at) => ({
    column: newColumn(name, type),
    expression: present(values[at]),
  }));
  const calls = aggregates.filter(({ call }) => call.name !== 'grouping');
  const row: Plan =
    calls.length > 0
      ? { kind: 'aggregate', input, groups: [], aggregates: calls }
      : { kind: 'values', columns: [], rows: [[]] };
  return { plan: { kind: 'project', input: row, items }, columns: items.map((item) => item.column) };
}
