// Small builders of plans.

import { type SqlType, sameType } from '@colonnade/catalog';
import { coerce } from '../functions/index.ts';
import { noteClause } from '../functions/types/collation.ts';
import type { AggregateCall, Column, Expression, SortKey } from '../plan/expression.ts';
import type { Branch, Plan, Project } from '../plan/plan.ts';
import { columnsOf, someTerm } from '../plan/traverse.ts';
import { describeExpression } from '../print/index.ts';
import { passBaseColumn } from './base-columns.ts';
import type { BindContext } from './context.ts';
import { declareLike } from './declared-types.ts';
import type { AggregateUse, Field, Ordering } from './scope.ts';
import { isCostly, isVolatileCall, keyOf } from './terms.ts';

export const ONE_ROW: Plan = { kind: 'values', columns: [], rows: [[]] };

export function filter(input: Plan, condition: Expression | undefined): Plan {
  return condition ? { kind: 'filter', input, condition } : input;
}

export function distinct(input: Plan, groups: readonly Column[]): Plan {
  if (groups.length === 0) return { kind: 'sort', input, keys: [], limit: 1n };
  return { kind: 'aggregate', input, groups, aggregates: [] };
}

/** A new column for each field. */
export function project(input: Plan, fields: readonly Field[], context: BindContext): Branch {
  const items = fields.map(({ name, expression }) => ({
    column: context.newColumn(name, expression.type),
    expression,
  }));
  for (const { column, expression } of items) {
    declareLike(column, expression);
    passBaseColumn(column, expression);
    noteClause(column, expression.type);
  }
  return { plan: { kind: 'project', input, items }, columns: items.map((item) => item.column) };
}

/** Gives just these columns. Those that are not `computed` are passed on. */
export function projected(input: Plan, columns: readonly Column[], computed?: ReadonlyMap<number, Expression>): Plan {
  const items = columns.map((column) => ({ column, expression: computed?.get(column.id) ?? column }));
  return { kind: 'project', input, items };
}

export function extend(input: Plan, added: Project['items']): Plan {
  if (added.length === 0) return input;
  const passed = columnsOf(input).map((column) => ({ column, expression: column }));
  return { kind: 'project', input, items: [...passed, ...added] };
}

/** The values as columns of the given types, with no projection if they are that already. */
export function convert(
  input: Plan,
  values: readonly Expression[],
  wanted: readonly { readonly name: string; readonly type: SqlType }[],
  context: BindContext,
): Branch {
  const fields = wanted.map(({ name, type }, index) => {
    const value = values[index] as Expression;
    return {
      name,
      expression: sameType(value.type, type) ? value : coerce(value, type, 'assignment', context.environment),
    };
  });
  const columns = fields.map((field) => field.expression).filter((expression) => expression.kind === 'column');
  return columns.length === fields.length ? { plan: input, columns } : project(input, fields, context);
}

/** Collects what an operator needs as columns of its input, and computes those that are not. */
export class Operands {
  readonly #input: Plan;
  readonly #context: BindContext;
  readonly #columns: Map<string, Column>;
  readonly #added: { column: Column; expression: Expression }[] = [];

  constructor(input: Plan, context: BindContext) {
    this.#input = input;
    this.#context = context;
    this.#columns = new Map(columnsOf(input).map((column) => [keyOf(column), column]));
  }

  column(expression: Expression): Column {
    const column = this.#columns.get(keyOf(expression)) ?? this.copy(expression);
    this.#columns.set(keyOf(expression), column);
    return column;
  }

  /** A column that nothing else reads. */
  copy(expression: Expression): Column {
    const column = this.#context.newColumn(labelOf(expression), expression.type);
    declareLike(column, expression);
    passBaseColumn(column, expression);
    this.#added.push({ column, expression });
    return column;
  }

  sortKeys(order: readonly Ordering[]): SortKey[] {
    const keys = order.map(({ expression, ...direction }) => ({ column: this.column(expression), ...direction }));
    return withoutRepeatedKeys(keys);
  }

  call(use: AggregateUse): AggregateCall {
    const order = this.sortKeys(use.order);
    // With DISTINCT, the sort keys have to be the very arguments.
    const sorted = new Set(use.distinct ? use.order.map((item) => keyOf(item.expression)) : []);
    const args = use.args.map((arg) => (sorted.has(keyOf(arg)) ? this.column(arg) : this.#plain(arg)));
    return { ...use, args, filter: use.filter && this.#plain(use.filter), order };
  }

  get plan(): Plan {
    return extend(this.#input, this.#added);
  }

  #plain(expression: Expression): Expression {
    if (someTerm(expression, isVolatileCall)) return this.copy(expression);
    return someTerm(expression, (term) => term.kind === 'subquery') ? this.column(expression) : expression;
  }
}

const LONGEST_LABEL = 40;

/** A name for the column that computes an expression, for EXPLAIN. */
export function labelOf(expression: Expression): string {
  if (expression.kind === 'column') return expression.name;
  if (isCostly(expression)) return 'value';
  const description = describeExpression(expression);
  return description.length > LONGEST_LABEL ? `${description.slice(0, LONGEST_LABEL).trimEnd()}…` : description;
}

export function withoutRepeatedKeys(keys: readonly SortKey[]): SortKey[] {
  const seen = new Set<Column>();
  return keys.filter((key) => seen.size < seen.add(key.column).size);
}
