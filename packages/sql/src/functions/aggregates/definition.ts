import type { SqlType } from '@colonnade/catalog';
import type { AggregateCall, Expression } from '../../plan/expression.ts';
import type { Builder } from '../definition.ts';
import type { AggregatePushdown } from '../pushdown.ts';
import { parseSignature, type Signature } from '../signature.ts';

/** What an aggregate's SQL is made from. */
export interface AggregateParts {
  readonly call: AggregateCall;
  /** The SQL of the arguments, and then of the WITHIN GROUP key. */
  readonly args: readonly string[];
  /** The call's type, in the dialect. */
  readonly type: string;
  /** Calls an aggregate of the dialect, with this call's DISTINCT, ORDER BY, FILTER and OVER. */
  over(name: string, ...args: string[]): string;
}

/** Lets an aggregate say how it is computed in two stages. Each method gives the column of what it adds. */
export interface Splitter extends Builder {
  /** An aggregate over the rows of one site. */
  partial(name: string, ...args: Expression[]): Expression;
  /** An aggregate over the sites' partials. */
  merge(name: string, ...args: Expression[]): Expression;
}

export interface AggregateBehaviour extends AggregatePushdown {
  readonly type?: (...args: Expression[]) => SqlType;
  /** Rewrites the arguments once they have the signature's types. */
  readonly prepare?: (build: Builder, ...args: Expression[]) => Expression[];
  readonly kernel?: (parts: AggregateParts) => string;
  readonly split?: (splitter: Splitter, ...args: Expression[]) => Expression;
  /** The result depends on the order of the rows. */
  readonly ordered?: boolean;
  /** The last parameter is the key of WITHIN GROUP. */
  readonly withinGroup?: boolean;
  readonly windowOnly?: boolean;
  /** Only the kernel computes it. */
  readonly local?: boolean;
}

/** Calls name an aggregate by its plain name, and their arguments pick the overload. */
export interface AggregateDefinition extends Signature, AggregateBehaviour {
  readonly kernel: (parts: AggregateParts) => string;
}

/** By default the kernel runs DuckDB's aggregate of the same name. */
export function aggregate(text: string, behaviour: AggregateBehaviour = {}): AggregateDefinition {
  const signature = parseSignature(text);
  return { ...signature, kernel: ({ args, type, over }) => `${over(signature.name, ...args)}::${type}`, ...behaviour };
}

/** The split of an aggregate whose results merge by `merge`. */
export function mergedBy(partial: string, merge = partial): NonNullable<AggregateBehaviour['split']> {
  return (splitter, ...args) => splitter.merge(merge, splitter.partial(partial, ...args));
}
