import { and, columnsOf, type Expression, type Filter, type Project, type Window } from '@colonnade/sql';
import { comparisonOf, conjunctsOf } from '../analysis/conditions.ts';
import { compared } from '../compose/expressions.ts';
import { passOn } from '../compose/operators.ts';
import { bringTogether } from './exchanges.ts';
import { announceKeys } from './later-keys.ts';
import { isNearlyUnique } from './partial-rows.ts';
import { keepsTogether, type Placed, type Placement } from './placed.ts';
import { runOn } from './run-on.ts';

const RANKS = new Set(['row_number', 'rank', 'dense_rank']);

export function placeWindow(window: Window, input: Placed, placement: Placement): Placed {
  const reason = 'a window needs each partition on one site';
  return runOn(bringTogether(input, window.partition, reason, placement), window, placement);
}

/** A rank that is too high among one site's rows is too high among all, so those rows need not move. */
export function placeBoundedRanks({ input: window, condition }: Filter, placement: Placement): Placed | undefined {
  if (window.kind !== 'window' || !window.functions.every(({ call }) => RANKS.has(call.name))) return undefined;
  const bounds = conjunctsOf(condition).flatMap((conjunct) => upperBound(conjunct, window) ?? []);
  announceKeys(window, placement);
  const input = placement.place(window.input);
  const needless = keepsTogether(input, window.partition) || isNearlyUnique(window.input, window.partition, placement);
  if (bounds.length === 0 || needless) return undefined;
  const leading: Filter = { kind: 'filter', input: window, condition: and(bounds) };
  const unranked: Project = { kind: 'project', input: leading, items: columnsOf(window.input).map(passOn) };
  const candidates = [window, leading, unranked].reduce((rows, next) => runOn(rows, next, placement), input);
  return placeWindow(window, candidates, placement);
}

function upperBound(conjunct: Expression, { functions }: Window): Expression | undefined {
  const comparison = comparisonOf(conjunct);
  if (!comparison || !['<', '<=', '='].includes(comparison.comparator)) return undefined;
  const { operand, comparator, constant } = comparison;
  const isRank = operand.kind === 'column' && functions.some(({ column }) => column.id === operand.id);
  return isRank ? compared(comparator === '<' ? '<' : '<=', operand, constant) : undefined;
}
