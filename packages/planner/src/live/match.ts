// Whether a view's stored rows have all that some joined rows are asked for.
import { type CoverUse, currentRows, type StoredTable, uncoveredRows } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { AggregateCall, Column, ColumnMaker, Expression, Plan, SlicedTable } from '@colonnade/sql';
import { hasOneSpelling } from '../analysis/groups.ts';
import { filtered } from '../compose/operators.ts';
import { type JoinedRows, type JoinInput, withSlice } from './joined-rows.ts';
import { Terms } from './terms.ts';
import type { ViewShape } from './view-shape.ts';

export interface UsableView {
  /** In its stored form. */
  readonly table: StoredTable;
  readonly shape: ViewShape;
  readonly signature: string;
  readonly divided: number;
}

export interface Match {
  /** The stored rows that are current, and that pass the query's further conditions. */
  readonly stored: Plan;
  /** Those conditions, over the query's own columns. */
  readonly further: readonly Expression[];
  /** The query's rows that those do not stand for. */
  uncovered(plan: Plan): Plan;
  /** Over the stored columns. */
  valueOf(expression: Expression): Expression | undefined;
  partialOf(call: AggregateCall): Column | undefined;
}

const COMPARISONS = new Set(['=', '<>', '<', '<=', '>', '>=', 'in', 'is null', 'is not distinct from']);

export function matchView(rows: JoinedRows, view: UsableView, newColumn: ColumnMaker): Match | undefined {
  const { shape, signature, divided } = view;
  const inputs = inOrderOf(shape, rows.inputs);
  if (!inputs) return undefined;
  const terms = new Terms(rows, inputs);
  const keys = rows.conditions.map((test) => terms.keyOf(test));
  if (!shape.conditions.every((key) => keys.includes(key))) return undefined;
  const columns = shape.columns.map(({ name, type }) => newColumn(name, type));
  // A group has one spelling of values that are equal, such as 1.0 and 1.00, so it can only be compared or shown.
  const over = (term: Expression, anySpelling: boolean): Expression | undefined => {
    const key = terms.keyOf(term);
    if (key === undefined) return undefined;
    if (term.kind === 'literal') return term;
    const column = columns[shape.values.indexOf(key)];
    if (column && (anySpelling || !shape.isGrouped || hasOneSpelling(column))) return column;
    if (term.kind !== 'call') return undefined;
    const args = term.args.map((arg) => over(arg, COMPARISONS.has(term.name)));
    return args.every((arg) => arg !== undefined) ? { ...term, args } : undefined;
  };
  const further = rows.conditions.filter((_, at) => !shape.conditions.includes(keys[at] ?? ''));
  const tests = further.map((test) => over(test, true));
  if (!tests.every((test) => test !== undefined)) return undefined;
  const input = present(inputs[divided]);
  const use: CoverUse = { view: view.table.id, signature, tables: new Set(input.tables) };
  const table: SlicedTable = {
    ...view.table,
    slice: { note: 'live view', rowsOf: (state) => currentRows(state, use) },
  };
  const scan: Plan = { kind: 'scan', table, columns, sources: table.columns.map(({ id }) => id) };
  const note = `only rows that ${table.name} does not cover`;
  return {
    stored: tests.reduce((plan, test) => filtered(plan, [test]), scan as Plan),
    further,
    uncovered: (plan) => withSlice(plan, input, { note, rowsOf: (state, id) => uncoveredRows(state, use, id) }),
    valueOf: (expression) => over(terms.expanded(expression), true),
    partialOf(call) {
      const at = shape.partials.indexOf(terms.keyOfCall(call) ?? '');
      return at < 0 ? undefined : columns[shape.values.length + at];
    },
  };
}

function inOrderOf(shape: ViewShape, inputs: readonly JoinInput[]): JoinInput[] | undefined {
  const left = [...inputs];
  const ordered = shape.inputs.flatMap((tables) => {
    const at = left.findIndex((input) => input.tables.join() === tables.join());
    return at < 0 ? [] : left.splice(at, 1);
  });
  return left.length === 0 && ordered.length === shape.inputs.length ? ordered : undefined;
}
