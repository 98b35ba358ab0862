import {
  type Aggregate,
  type AggregateCall,
  type ColumnMaker,
  mapExpressions,
  type Plan,
  splitAggregate,
} from '@colonnade/sql';
import { columnSet, operatorReads } from '../analysis/columns.ts';
import { type Item, passOn, projected } from './operators.ts';
import { definitionsOf, substitute } from './substitute.ts';

type Calls = Aggregate['aggregates'];

/** An aggregate's calls in two stages. */
export interface Split {
  /** What the first stage computes. */
  readonly partials: Calls;
  /** What the last stage computes: the merges, and the calls that were left whole. */
  readonly finals: Calls;
  readonly results: readonly Item[];
}

/**
 * Splits the calls, but for `grouping` and those to be left `whole`. Undefined if one cannot be split. A DISTINCT call
 * is split on the caller's word that no value of a group is on two sites.
 */
export function splitCalls(
  aggregate: Aggregate,
  whole: (call: AggregateCall) => boolean,
  newColumn: ColumnMaker,
): Split | undefined {
  const splits: Split[] = [];
  for (const item of aggregate.aggregates) {
    const { column, call } = item;
    if (call.name === 'grouping' || whole(call)) {
      splits.push({ partials: [], finals: [item], results: [passOn(column)] });
      continue;
    }
    const split = splitAggregate({ ...call, distinct: false }, newColumn);
    if (!split) return undefined;
    splits.push({
      partials: split.partials.map((partial) => ({ ...partial, call: { ...partial.call, distinct: call.distinct } })),
      finals: split.merges,
      results: [{ column, expression: split.result }],
    });
  }
  return {
    partials: splits.flatMap((split) => split.partials),
    finals: splits.flatMap((split) => split.finals),
    results: splits.flatMap((split) => split.results),
  };
}

/** For a first stage below the aggregate's project, if it has one: its calls there, and what else the last stage reads. */
export function beneathProject(aggregate: Aggregate, split: Split): { partials: Calls; items: readonly Item[] } {
  const given = aggregate.input.kind === 'project' ? aggregate.input.items : undefined;
  const definitions = definitionsOf(given ?? []);
  const first = mapExpressions({ ...aggregate, aggregates: split.partials }, (term) => substitute(term, definitions));
  const whole = split.finals.filter((item) => aggregate.aggregates.includes(item));
  const kept = columnSet(operatorReads({ ...aggregate, aggregates: whole }));
  const items = given?.filter((item) => kept.has(item.column.id)) ?? [...kept.values()].map(passOn);
  return { partials: (first as Aggregate).aggregates, items };
}

/** Gives the aggregate's columns from the rows of its first stage. */
export function finalStage({ groups, sets }: Aggregate, split: Split, input: Plan): Plan {
  const merged: Plan = { kind: 'aggregate', input, groups, sets, aggregates: split.finals };
  return projected(merged, [...groups.map(passOn), ...split.results]);
}
