// What a live view stores: the partial aggregates of its groups, or else its rows.
import type { Catalog, Cover } from '@colonnade/catalog';
import {
  type Aggregate,
  type AggregateCall,
  type Branch,
  COUNT_ROWS,
  type Column,
  type ColumnMaker,
  columnsOf,
  type Expression,
  expressionsOf,
  lacksLength,
  type Plan,
  type SlicedTable,
  splitAggregate,
} from '@colonnade/sql';
import { hasSubquery } from '../analysis/children.ts';
import { isVolatilePlan } from '../analysis/effects.ts';
import { exceeds } from '../compose/expressions.ts';
import { extended, filtered, type Item } from '../compose/operators.ts';
import { joinedRows, notLive, OUTER_JOIN, withSlice } from './joined-rows.ts';
import { digest, Terms } from './terms.ts';

export interface ViewShape {
  /** The stored tables of each input of its join. */
  readonly inputs: readonly (readonly number[])[];
  readonly isGrouped: boolean;
  /** The keys of its conditions, and of each stored column: its groups or values, and then its partials, from a count. */
  readonly conditions: readonly string[];
  readonly values: readonly string[];
  readonly partials: readonly string[];
  readonly columns: Cover['columns'];
  /** The query for the stored rows of a slice of one input. Its columns are those of the statement that bound it. */
  rowsOf(divided: number, slice: SlicedTable['slice']): Branch;
}

/** Partitions may come and go in the divided input, since each has parts of its own. */
export function signatureOfShape(
  { inputs, isGrouped, conditions, values, partials, columns }: ViewShape,
  divided: number,
  release: string,
): string {
  const joined = inputs.map((tables, at) => (at === divided ? null : tables));
  return digest(
    release,
    joined,
    isGrouped,
    conditions,
    values,
    partials,
    columns.map(({ type }) => type),
  );
}

/** Throws 0A000, with the reason, unless the query can be kept live. */
export function viewShape(query: Branch, catalog: Catalog, newColumn: ColumnMaker): ViewShape {
  if (isVolatilePlan(query.plan)) throw notLive('a volatile function');
  const core = coreOf(query.plan);
  const grouping = core.kind === 'aggregate' ? core : undefined;
  const input = grouping?.input ?? core;
  const rows = joinedRows(input, catalog);
  if (typeof rows === 'string') throw notLive(rows);
  if (rows.leftJoins.length > 0) throw notLive(OUTER_JOIN);
  const terms = new Terms(rows);
  const known = (key: string | undefined): string => {
    if (key !== undefined) return key;
    throw notLive('a system column, a column whose type differs among members, or so large an expression');
  };
  const counts = grouping ? [{ column: newColumn('count', COUNT_ROWS.type), call: COUNT_ROWS }] : [];
  const calls = grouping?.aggregates.map(({ call }) => call).filter(({ name }) => name !== 'grouping') ?? [];
  const wanted: readonly Expression[] = [...(grouping?.groups ?? columnsOf(core)), ...calls.flatMap(distinctValues)];
  const values = new Map<string, Item>();
  for (const expression of wanted) {
    const column = newColumn(expression.kind === 'column' ? expression.name : 'value', expression.type);
    values.set(known(terms.keyOf(terms.expanded(expression))), { column, expression });
  }
  const partials = new Map<string, Aggregate['aggregates'][number]>();
  for (const item of [...counts, ...calls.flatMap((call) => (call.distinct ? [] : partialsOf(call, newColumn)))]) {
    const key = known(terms.keyOfCall(item.call));
    if (!partials.has(key)) partials.set(key, item);
  }
  const [items, aggregates] = [[...values.values()], [...partials.values()]];
  const columns: Column[] = [...items, ...aggregates].map(({ column }) => column);
  if (columns.length === 0) throw notLive('no columns');
  if (columns.some(({ type }) => lacksLength(type))) throw notLive('a value of type character that has no length');
  return {
    inputs: rows.inputs.map(({ tables }) => tables),
    isGrouped: grouping !== undefined,
    conditions: rows.conditions.map((test) => known(terms.keyOf(test))),
    values: [...values.keys()],
    partials: [...partials.keys()],
    columns: columns.map(({ name, type }) => ({ name, type })),
    rowsOf(divided, slice) {
      const part = rows.inputs[divided];
      const plan = extended(part ? withSlice(input, part, slice) : input, items);
      if (!grouping) return { plan, columns };
      const groups: Plan = { kind: 'aggregate', input: plan, groups: items.map(({ column }) => column), aggregates };
      // With no GROUP BY there is a row even for no rows, which a reader would take for a group.
      return {
        plan: filtered(
          groups,
          counts.map(({ column }) => exceeds(column, 0n)),
        ),
        columns,
      };
    },
  };
}

/** Its aggregate, or else all that is under its order. What is above is computed when the view is read. */
function coreOf(plan: Plan): Plan {
  let core = plan;
  for (let at = plan; ; at = at.input) {
    if (expressionsOf(at).some(hasSubquery)) throw notLive('a subquery');
    if (at.kind === 'aggregate') return at;
    if (at.kind === 'sort' && at.limit === undefined && at.offset === undefined) core = at.input;
    else if (at.kind !== 'project' && at.kind !== 'filter') return core;
  }
}

/** What a DISTINCT call reads is stored as one more group. */
function distinctValues({ name, distinct, args, filter, order }: AggregateCall): Expression[] {
  if (distinct && (order.length > 0 || !['count', 'sum', 'avg', 'min', 'max'].includes(name)))
    throw notLive(`${name} with DISTINCT`);
  return distinct ? [...args, ...(filter ? [filter] : [])] : [];
}

function partialsOf(call: AggregateCall, newColumn: ColumnMaker): Aggregate['aggregates'] {
  const split = splitAggregate(call, newColumn);
  if (split) return split.partials;
  throw notLive(`${call.name}, which needs all of a group's rows at once,`);
}
