// Filters, projects and joins over stored tables, in a form in which two queries can be compared.
import { type Catalog, hasSegments, sameType } from '@colonnade/catalog';
import { type ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  type Expression,
  isAlike,
  isPast,
  isSliced,
  type Join,
  mapInputs,
  type Plan,
  type Scan,
  type SlicedTable,
  type Union,
} from '@colonnade/sql';
import { hasSubquery } from '../analysis/children.ts';
import { conjunctsOf, isTrue } from '../analysis/conditions.ts';
import { mayFail } from '../analysis/effects.ts';
import { substitute } from '../compose/substitute.ts';

/** A table, with its partitions or members. */
export interface JoinInput {
  readonly plan: Plan;
  /** In ascending order. */
  readonly tables: readonly number[];
  /** By a column's id, its present name in those tables. It has none if it is anything but such a column. */
  readonly names: ReadonlyMap<number, string>;
  /** The conditions of its left join, if that is taken for an inner one. */
  readonly leftOn?: readonly Expression[];
}

export type Joining = Pick<Join, 'type' | 'right' | 'condition'>;

/** Its expressions read only the columns of its inputs, and of its left joins' right sides. */
export interface JoinedRows {
  readonly inputs: readonly JoinInput[];
  /** They come after the inner joins, and before the conditions. */
  readonly leftJoins: readonly Joining[];
  /** Those that are tested first come first. */
  readonly conditions: readonly Expression[];
  readonly definitions: ReadonlyMap<number, Expression>;
}

export function notLive(what: string): ColonnadeError {
  return unsupported(`a live materialized view with ${what}`, {
    hint: "Leave out refresh = 'always', and use REFRESH MATERIALIZED VIEW.",
  });
}

export const OUTER_JOIN = 'an outer or lateral join';

const OTHERS: Partial<Record<Plan['kind'], string>> = {
  aggregate: 'a second level of grouping, or a join to groups',
  window: 'a window function, or DISTINCT ON',
  sort: 'LIMIT, OFFSET or a sorted subquery',
  barrier: 'row-level security or a barrier view',
  setOperation: 'INTERSECT or EXCEPT',
  generate: 'a set-returning function',
  provided: 'a system table',
  choice: 'a replica table',
  values: 'rows that come from no table',
};

/** Gives the reason if the plan is anything else. A left join to one of `asInner` is taken for an inner one. */
export function joinedRows(
  plan: Plan,
  catalog: Catalog,
  asInner: readonly JoinInput['tables'][] = [],
): JoinedRows | string {
  const rows = {
    inputs: [] as JoinInput[],
    leftJoins: [] as Joining[],
    conditions: [] as Expression[],
    definitions: new Map<number, Expression>(),
  };
  const testsOf = (condition: Expression): Expression[] =>
    conjunctsOf(condition).flatMap((test) => (isTrue(test) ? [] : substitute(test, rows.definitions)));
  const joinLeft = ({ right, condition }: Join): string | undefined => {
    const side = isConstant(right) ? undefined : joinedRows(right, catalog);
    if (typeof side === 'string' || mayFail(condition)) return OUTER_JOIN;
    const input = side && onlyInput(side);
    if (!input || !asInner.some((tables) => sameTables(tables, input.tables)))
      return void rows.leftJoins.push({ type: 'left', right, condition: substitute(condition, rows.definitions) });
    for (const [id, expression] of side.definitions) rows.definitions.set(id, expression);
    const leftOn = testsOf(condition);
    rows.inputs.push({ ...input, leftOn });
    return void rows.conditions.push(...leftOn);
  };
  const visit = (operator: Plan): string | undefined => {
    if (operator.kind === 'scan' || operator.kind === 'union') {
      const input = operator.kind === 'scan' ? scanned(operator, catalog) : united(operator, catalog);
      return typeof input === 'string' ? input : void rows.inputs.push(input);
    }
    if (operator.kind === 'project') {
      const reason = visit(operator.input);
      if (reason || operator.items.some(({ expression }) => hasSubquery(expression))) return reason ?? 'a subquery';
      for (const { column, expression } of operator.items)
        rows.definitions.set(column.id, substitute(expression, rows.definitions));
      return undefined;
    }
    if (operator.kind !== 'filter' && operator.kind !== 'join')
      return OTHERS[operator.kind] ?? 'a CTE that is recursive or is read twice';
    if (operator.kind === 'join' && operator.type === 'left' && !operator.lateral)
      return visit(operator.left) ?? joinLeft(operator);
    if (operator.kind === 'join' && (operator.type !== 'inner' || operator.lateral)) return OUTER_JOIN;
    const reason = operator.kind === 'join' ? (visit(operator.left) ?? visit(operator.right)) : visit(operator.input);
    if (reason || hasSubquery(operator.condition)) return reason ?? 'a subquery';
    for (const test of testsOf(operator.condition)) rows.conditions.push(test);
    return undefined;
  };
  return visit(plan) ?? rows;
}

export const sameTables = (a: JoinInput['tables'], b: JoinInput['tables']): boolean => a.join() === b.join();

const isConstant = (plan: Plan): boolean =>
  plan.kind === 'values' && plan.rows.every((row) => row.every(({ kind }) => kind === 'literal'));

/** If these are all the rows of one table. */
function onlyInput({ inputs, leftJoins, conditions }: JoinedRows): JoinInput | undefined {
  return inputs.length + leftJoins.length + conditions.length === 1 ? inputs[0] : undefined;
}

function scanned(plan: Scan, catalog: Catalog): JoinInput | string {
  const { table, columns, sources } = plan;
  if (!hasSegments(table) || isPast(table) || isSliced(table)) return 'a remote or foreign table';
  const today = catalog.tables.get(table.id)?.columns ?? [];
  const names = columns.flatMap(({ id, type }, at) => {
    const column = today.find((known) => known.id === sources[at] && sameType(known.type, type));
    return column ? [[id, column.name] as const] : [];
  });
  const tables = isAlike(table) ? table.alike.map(({ id }) => id).sort((a, b) => a - b) : [table.id];
  return { plan, tables, names: new Map(names) };
}

function united(plan: Union, catalog: Catalog): JoinInput | string {
  const members: { tables: readonly number[]; names: (string | undefined)[] }[] = [];
  for (const member of plan.members) {
    const rows = member.name === undefined ? 'UNION' : joinedRows(member.plan, catalog);
    if (typeof rows === 'string') return rows;
    const input = onlyInput(rows);
    if (!input) return 'a member that is not a table';
    const values = member.columns.map((column) => substitute(column, rows.definitions));
    members.push({
      ...input,
      names: values.map((value) => (value.kind === 'column' ? input.names.get(value.id) : undefined)),
    });
  }
  const names = plan.columns.flatMap(({ id }, at) => {
    const name = present(members[0]).names[at];
    return name !== undefined && members.every((member) => member.names[at] === name) ? [[id, name] as const] : [];
  });
  const tables = members.flatMap((member) => member.tables).sort((a, b) => a - b);
  if (new Set(tables).size < tables.length) return 'a table that is a member twice';
  return { plan, tables, names: new Map(names) };
}

/** The plan, in which one of its inputs has only some of its rows. */
export function withSlice(plan: Plan, input: JoinInput, slice: SlicedTable['slice']): Plan {
  const visit = (operator: Plan, within: boolean): Plan => {
    const isWithin = within || operator === input.plan;
    if (operator.kind !== 'scan') return mapInputs(operator, (below) => visit(below, isWithin));
    return isWithin ? { ...operator, table: { ...operator.table, slice } as SlicedTable } : operator;
  };
  return visit(plan, false);
}
