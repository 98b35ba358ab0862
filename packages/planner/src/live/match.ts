// Whether a view's stored rows have all that some joined rows are asked for.
import {
  type ClusterState,
  type CoverUse,
  currentRows,
  liveRowsOf,
  type StoredTable,
  uncoveredRows,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type AggregateCall,
  type Column,
  type ColumnMaker,
  columnsOf,
  type Expression,
  isAlike,
  type Plan,
  type SlicedTable,
  TRUE,
} from '@colonnade/sql';
import { operatorsIn } from '../analysis/children.ts';
import { columnSet } from '../analysis/columns.ts';
import { hasOneSpelling } from '../analysis/groups.ts';
import { filtered } from '../compose/operators.ts';
import { type JoinInput, type Joining, joinedRows, sameTables, withSlice } from './joined-rows.ts';
import { isJoinedByKey } from './left-joins.ts';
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
  readonly view: UsableView;
  /** It is higher where a read must do more besides. */
  readonly rank: number;
  /** The stored rows that are current, joined to the query's other tables, and that pass its further conditions. */
  readonly stored: Plan;
  /** Those conditions, over the query's own columns. */
  readonly further: readonly Expression[];
  /** The query's rows that those do not stand for. */
  uncovered(plan: Plan): Plan;
  /** Over the columns of `stored`. */
  valueOf(expression: Expression): Expression | undefined;
  partialOf(call: AggregateCall): Column | undefined;
}

const COMPARISONS = new Set(['=', '<>', '<', '<=', '>', '>=', 'in', 'is null', 'is not distinct from']);

export function matchView(
  plan: Plan,
  view: UsableView,
  state: ClusterState,
  newColumn: ColumnMaker,
): Match | undefined {
  const { shape, signature, divided } = view;
  const rows = joinedRows(plan, state, shape.isGrouped ? shape.inputs.toSpliced(divided, 1) : []);
  const inputs = typeof rows !== 'string' && inOrderOf(shape, rows.inputs);
  if (!inputs) return undefined;
  const input = present(inputs[divided]);
  const rest = rows.inputs.filter((other) => !inputs.includes(other));
  if ([input, ...rest].some(({ leftOn }) => leftOn)) return undefined;
  // A join repeats or drops a group's partials just as it would each of the group's rows.
  const joins = [
    ...rest.map(({ plan }): Joining => ({ type: 'inner', right: plan, condition: TRUE })),
    ...rows.leftJoins,
  ];
  if (joins.some(({ right }) => !shape.isGrouped || rowsRead(right, state) > rowsRead(input.plan, state)))
    return undefined;
  const outside = columnSet(joins.flatMap(({ right }) => columnsOf(right)));
  const terms = new Terms(rows, inputs, outside);
  const keys = rows.conditions.map((test) => terms.keyOf(test));
  if (!shape.conditions.every((key) => keys.includes(key))) return undefined;
  const isOwn = (test: Expression): boolean => shape.conditions.includes(terms.keyOf(test) ?? '');
  const allMatched = inputs.some(({ leftOn }) => leftOn);
  const isLookedUp = (other: JoinInput): boolean => !!other.leftOn?.every(isOwn) && isJoinedByKey(other, state);
  if (allMatched && !inputs.toSpliced(divided, 1).every(isLookedUp)) return undefined;
  const columns = shape.columns.map(({ name, type }) => newColumn(name, type));
  // A group has one spelling of values that are equal, such as 1.0 and 1.00, so it can only be compared or shown.
  const over = (term: Expression, anySpelling: boolean): Expression | undefined => {
    const key = terms.keyOf(term);
    if (key === undefined) return undefined;
    if (term.kind === 'literal' || (term.kind === 'column' && outside.has(term.id))) return term;
    const column = columns[shape.values.indexOf(key)];
    if (column && (anySpelling || !shape.isGrouped || hasOneSpelling(column))) return column;
    if (term.kind !== 'call') return undefined;
    const args = term.args.map((arg) => over(arg, COMPARISONS.has(term.name)));
    return args.every((arg) => arg !== undefined) ? { ...term, args } : undefined;
  };
  const further = rows.conditions.filter((test) => !isOwn(test));
  const tests = further.map((test) => over(test, true));
  const conditions = joins.map(({ condition }) => over(condition, true));
  if (!tests.every((test) => test !== undefined) || conditions.includes(undefined)) return undefined;
  const use: CoverUse = { view: view.table.id, signature, tables: new Set(input.tables), allMatched };
  const table: SlicedTable = {
    ...view.table,
    slice: { note: 'live view', rowsOf: (now) => currentRows(now, use) },
  };
  const scan: Plan = { kind: 'scan', table, columns, sources: table.columns.map(({ id }) => id) };
  const joined = joins.reduce<Plan>(
    (left, join, at) => ({ kind: 'join', ...join, left, condition: present(conditions[at]), lateral: false }),
    scan,
  );
  const note = `only rows that ${table.name} does not cover`;
  return {
    view,
    rank: allMatched ? 2 : Math.min(joins.length, 1),
    stored: tests.reduce((below, test) => filtered(below, [test]), joined),
    further,
    uncovered: (own) => withSlice(own, input, { note, rowsOf: (now, id) => uncoveredRows(now, use, id) }),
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
    const at = left.findIndex((input) => sameTables(input.tables, tables));
    return at < 0 ? [] : left.splice(at, 1);
  });
  return ordered.length === shape.inputs.length ? ordered : undefined;
}

function rowsRead(plan: Plan, state: ClusterState): number {
  const tables = operatorsIn(plan).flatMap((scan): readonly { readonly id: number }[] =>
    scan.kind !== 'scan' ? [] : isAlike(scan.table) ? scan.table.alike : [scan.table],
  );
  return tables.reduce((sum, { id }) => sum + liveRowsOf(state, id), 0);
}
