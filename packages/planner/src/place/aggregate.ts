import type { Aggregate, AggregateCall } from '@colonnade/sql';
import { operatorReads, outputsOf } from '../analysis/columns.ts';
import { commonKeys } from '../analysis/groups.ts';
import { isPartial, partially, picked } from '../compose/operators.ts';
import { finalStage, splitCalls } from '../compose/split-aggregate.ts';
import { addsUp, placeDistinct } from './distinct.ts';
import { bringTogether } from './exchanges.ts';
import { canRun } from './local-sites.ts';
import { isNearlyUnique, regroup } from './partial-rows.ts';
import { keepsTogether, type Placed, type Placement } from './placed.ts';
import { runOn } from './run-on.ts';

/** Aggregates in place where each group is on one site, else in two stages, else after moving the rows themselves. */
export function placeAggregate(aggregate: Aggregate, placement: Placement): Placed {
  const input = placement.place(aggregate.input);
  // A remote site that cannot compute the whole may well compute its partials.
  const refused = input.parts.some((part) => !canRun(part.sites[0], aggregate));
  if (isPartial(aggregate) || (!refused && keepsTogether(input, commonKeys(aggregate))))
    return runOn(input, aggregate, placement);
  if (isNearlyUnique(aggregate.input, commonKeys(aggregate), placement)) return placeWhole(aggregate, placement);
  // Where no value of a group is on two sites, their distinct counts add up.
  const overlaps = (call: AggregateCall): boolean => {
    if (!call.distinct || placement.disjoint.has(call)) return false;
    const values = call.args.filter((arg) => arg.kind === 'column');
    return refused || !!aggregate.sets || !addsUp(call) || !keepsTogether(input, [...aggregate.groups, ...values]);
  };
  const staged = aggregate.aggregates.some((item) => overlaps(item.call))
    ? placeDistinct(aggregate, overlaps, placement)
    : placeInStages(aggregate, placement);
  return staged ?? placeWhole(aggregate, placement);
}

function placeInStages(aggregate: Aggregate, placement: Placement): Placed | undefined {
  const split = splitCalls(aggregate, () => false, placement.newColumn);
  if (!split) return undefined;
  const partial = partially({ ...aggregate, sets: undefined, aggregates: split.partials });
  const rows = regroup(partial, commonKeys(aggregate), 'partial aggregates are merged', placement);
  return placement.place(finalStage(aggregate, split, rows));
}

function placeWhole(aggregate: Aggregate, placement: Placement): Placed {
  const read = operatorReads(aggregate).filter((column) => outputsOf(aggregate.input).has(column.id));
  const input = placement.place(picked(aggregate.input, read));
  const reason = 'an aggregate needs each group whole on one site';
  return runOn(bringTogether(input, commonKeys(aggregate), reason, placement), aggregate, placement);
}
