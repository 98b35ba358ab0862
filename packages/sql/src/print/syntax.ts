import type { SqlType } from '@colonnade/catalog';
import type { AggregateDefinition } from '../functions/aggregates/definition.ts';
import type { Dialect, Template } from '../functions/definition.ts';
import type { Call, Expression, Literal } from '../plan/expression.ts';
import type { Generate, Provided, Receive, Scan, Values } from '../plan/plan.ts';

export interface Sql {
  readonly text: string;
  /** A column or a constant, which may be written twice. */
  readonly plain: boolean;
  /** How a subquery reads this column, if not by its `text`. */
  readonly correlated?: string;
}

/** An item of a FROM clause, and how to read each of its columns. */
export interface Source {
  readonly from: string;
  readonly columns: readonly string[];
}

/** What the printer offers a dialect, for the leaves of a plan. */
export interface LeafContext {
  readonly alias: string;
  expression(expression: Expression): string;
  fill(template: Template, call: Call): string;
}

export type Input = Scan | Provided | Receive;

/** All that differs between dialects, but for the functions, whose table has a rendering for each. */
export interface Syntax {
  readonly dialect: Dialect;
  type(type: SqlType): string;
  literal(literal: Literal): string;
  /** Undefined if the dialect cannot compute the call exactly. */
  call(call: Call): Template | undefined;
  /** Makes a value sort as ours do, in a dialect where it otherwise might not. */
  ordered?(sql: string, type: SqlType): string;
  /** Whether `GROUP BY ()` is left out, because it would cost the database its best plans. */
  readonly implicitGroup?: boolean;
  /** Grouping sets take two columns of a subquery for one if they have one source, unless it has an OFFSET. */
  readonly mergesColumns?: true;
  /** Evaluates `body` with the names bound to the values. */
  bind(names: readonly string[], values: readonly string[], body: string): string;
  /** Undefined if the dialect lacks the aggregate. */
  aggregate(definition: AggregateDefinition): AggregateDefinition['kernel'] | undefined;
  /** Makes AND or OR skip `rest` where `first` decides, in a dialect that otherwise does so only in a condition. */
  shortCircuit?(operator: 'and' | 'or', first: string, rest: string): string;
  /** Whether it has SEMI JOIN and ANTI JOIN, also with their sides exchanged. */
  readonly semiJoins: boolean;
  /** Whether it has WITHIN GROUP; without, the aggregate's rendering sorts. */
  readonly withinGroup: boolean;
  /** Gives a column of the result its declared type. */
  result(sql: string, type: SqlType): string;
  input(plan: Input, position: number, context: LeafContext): Source;
  /** A cheaper form than VALUES, where there is one. */
  bulkValues?(plan: Values, context: LeafContext): Source | undefined;
  generate(plan: Generate, context: LeafContext): Source;
  /** The items of a select list that give the plan's columns, in a dialect whose sets are lists. */
  unnested?(plan: Generate, lists: readonly string[], keepsEmpty: boolean): string[];
}

/** The columns of subqueries are named by position. */
export const positional = (count: number): string[] => Array.from({ length: count }, (_, position) => `c${position}`);

export function positionalSource(from: string, alias: string, count: number): Source {
  return { from: `${from} AS ${alias}`, columns: positional(count).map((name) => `${alias}.${name}`) };
}
