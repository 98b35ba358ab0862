import type { AggregateCall, Column, ColumnMaker, Expression } from '../../plan/expression.ts';
import type { Environment } from '../environment.ts';
import { builderFor } from '../resolve.ts';
import { aggregateDefinitionOf, applyAggregate } from './resolve.ts';

interface Computed {
  readonly column: Column;
  readonly call: AggregateCall;
}

export interface AggregateSplit {
  /** Run on the sites. */
  readonly partials: readonly Computed[];
  /** Aggregate the partials' columns, and can be split again. */
  readonly merges: readonly Computed[];
  /** Reads the merges' columns. */
  readonly result: Expression;
}

/** No split reads the session. */
const NO_SESSION = {} as Environment;

/** Undefined if the aggregate needs all of a group's rows in one place. */
export function splitAggregate(call: AggregateCall, newColumn: ColumnMaker): AggregateSplit | undefined {
  const { split, ordered } = aggregateDefinitionOf(call);
  if (!split || call.distinct || (ordered && call.order.length > 0)) return undefined;
  const partials: Computed[] = [];
  const merges: Computed[] = [];
  const addTo =
    (stage: Computed[], filter?: Expression) =>
    (name: string, ...given: Expression[]): Column => {
      const { args, type } = applyAggregate(name, given, NO_SESSION);
      const column = newColumn(name, type);
      stage.push({ column, call: { name, args, type, distinct: false, filter, order: [] } });
      return column;
    };
  const build = builderFor(NO_SESSION);
  const result = split({ ...build, partial: addTo(partials, call.filter), merge: addTo(merges) }, ...call.args);
  return { partials, merges, result: build.cast(result, call.type) };
}
