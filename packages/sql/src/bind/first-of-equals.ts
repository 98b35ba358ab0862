// DISTINCT in an aggregate, INTERSECT and EXCEPT as windows, whose partitions can be by keys.
import { BIGINT, BOOLEAN } from '@colonnade/catalog';
import { and, call, FALSE, isNull, literal, TRUE } from '../functions/constructors.ts';
import type { AggregateCall, Column, ColumnMaker, Expression } from '../plan/expression.ts';
import type { Aggregate, Branch, Plan, SetOperation } from '../plan/plan.ts';
import { extend } from './operators.ts';

export interface Rewriting {
  readonly newColumn: ColumnMaker;
  /** Has one operator compare by keys. */
  readonly byKeys: (plan: Plan) => Plan;
}

const [ZERO, ONE] = [literal(BIGINT, 0n), literal(BIGINT, 1n)];
const test = (operator: string, a: Expression, b: Expression): Expression => call(operator, [a, b], BOOLEAN);

/** `count` of a column, or with none `row_number`, within each partition. */
function numbered(
  input: Plan,
  partition: Column[],
  { newColumn, byKeys }: Rewriting,
  counted?: Column,
): [Plan, Column] {
  const name = counted ? 'count' : 'row_number';
  const column = newColumn(name, BIGINT);
  const own = { name, args: counted ? [counted] : [], type: BIGINT, distinct: false, order: [] };
  return [byKeys({ kind: 'window', input, partition, order: [], functions: [{ column, call: own }] }), column];
}

/** The chosen calls lose their DISTINCT, and read only the first row that has each value in its group. */
export function distinctByFilter(
  plan: Aggregate,
  isChosen: (own: AggregateCall) => boolean,
  rewriting: Rewriting,
): Aggregate {
  let { input } = plan;
  const columnOf = (expression: Expression): Column => {
    if (expression.kind === 'column') return expression;
    const column = rewriting.newColumn('value', expression.type);
    input = extend(input, [{ column, expression }]);
    return column;
  };
  const aggregates = plan.aggregates.map((item) => {
    if (!isChosen(item.call)) return item;
    const args = item.call.args.map((arg) => (arg.kind === 'literal' ? arg : columnOf(arg)));
    const values = args.filter((arg) => arg.kind === 'column');
    const wanted = item.call.filter ? [columnOf(call('coalesce', [item.call.filter, FALSE], BOOLEAN))] : [];
    const [ranked, place] = numbered(input, [...new Set([...plan.groups, ...values, ...wanted])], rewriting);
    input = ranked;
    // PostgreSQL sorts the values to find the equal ones, and so gives them in order.
    const sorted = values.map((column) => ({ column, descending: false, nullsFirst: false }));
    const order = item.call.order.length > 0 ? item.call.order : sorted;
    const filter = and([...wanted, test('=', place, ONE)]);
    return { ...item, call: { ...item.call, args, distinct: false, filter, order } };
  });
  return { ...plan, input, aggregates };
}

/** A row of the left is kept by its place among its equals there, and by how many the right has. */
export function setOperationByWindows(
  { operator, all, columns, left, right }: SetOperation,
  rewriting: Rewriting,
): Plan {
  const marked = (branch: Branch, expression: Expression): Branch => {
    const column = rewriting.newColumn('right', BOOLEAN);
    return { plan: extend(branch.plan, [{ column, expression }]), columns: [...branch.columns, column] };
  };
  const mark = rewriting.newColumn('right', BOOLEAN);
  const members = [marked(left, literal(BOOLEAN, null)), marked(right, TRUE)];
  const both: Plan = { kind: 'union', columns: [...columns, mark], members };
  const [counted, theirs] = numbered(both, [...columns], rewriting, mark);
  const [input, place] = numbered(counted, [...columns, mark], rewriting);
  const intersects = operator === 'intersect';
  const kept = all
    ? [test(intersects ? '<=' : '>', place, theirs)]
    : [test('=', place, ONE), test(intersects ? '>' : '=', theirs, ZERO)];
  return { kind: 'filter', input, condition: and([isNull(mark), ...kept]) };
}
