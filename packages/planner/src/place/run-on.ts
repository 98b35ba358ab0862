import {
  type Aggregate,
  type Barrier,
  type Column,
  columnsOf,
  type Filter,
  type Join,
  type Plan,
  type Project,
  type Sort,
  type Window,
} from '@colonnade/sql';
import { uncast } from '../analysis/casts.ts';
import { operatorReads } from '../analysis/columns.ts';
import { commonKeys } from '../analysis/groups.ts';
import type { Item } from '../compose/operators.ts';
import { COORDINATOR_ROWS, gather, relocate, workSite } from './exchanges.ts';
import { type Hashing, isRemote, type Placed, type Placement } from './placed.ts';
import { accepts, suppliedRows, supply } from './supply.ts';

/** A join here is a lateral one, which works on each left row by itself. */
export type Unary = Filter | Project | Aggregate | Window | Sort | Barrier | Join;

/** Runs an operator on each site, over the rows that are there. */
export function runOn(placed: Placed, operator: Unary, placement: Placement): Placed {
  const replacesColumns = operator.kind === 'aggregate' || operator.kind === 'project';
  const read = replacesColumns && placed.parts.some(isRemote) ? operatorReads(operator) : placed.columns;
  const { parts } = settle({ ...placed, columns: read }, operator, placement);
  const supplied = supply(operator, parts, placement);
  return {
    parts: parts.map((part) => ({
      plan: over(supplied(part), part.plan),
      sites: part.sites,
      hashing: part.hashing && hashingAfter(operator, part.hashing),
    })),
    columns: ['sort', 'filter', 'barrier'].includes(operator.kind) ? placed.columns : columnsOf(operator),
    rows: placement.estimator.rows(operator),
  };
}

const over = (operator: Unary, input: Plan): Plan =>
  operator.kind === 'join' ? { ...operator, left: input } : { ...operator, input };

/** Moves the rows that are on a site where the operator cannot run, or should not. */
export function settle(placed: Placed, operator: Plan, placement: Placement): Placed {
  const local = relocate(
    placed,
    (part) => accepts(part, operator, placed.parts, placement),
    'the remote server cannot run what follows',
    placement,
  );
  const onCoordinator = local.parts.every((part) => part.sites[0]?.kind === 'coordinator');
  const rows = onCoordinator ? suppliedRows(operator, placement) : 0;
  if (rows <= COORDINATOR_ROWS) return local;
  return gather(local, workSite([], rows, placement), 'a large subquery stays off the coordinator', placement);
}

function hashingAfter(operator: Unary, hashing: Hashing): Hashing | undefined {
  if (operator.kind === 'project') return rehashed(hashing, operator.items);
  if (operator.kind !== 'aggregate') return hashing;
  const groups = commonKeys(operator).map((column) => ({ column, expression: column }));
  return rehashed(hashing, groups);
}

/** The hashing of rows that have only these items, if those still hold the whole key. */
export function rehashed({ map, keys }: Hashing, items: readonly Item[]): Hashing | undefined {
  const holders = (aliases: readonly Column[]): Column[] =>
    items.flatMap(({ column, expression }) => {
      const value = uncast(expression);
      return value.kind === 'column' && aliases.some(({ id }) => id === value.id) ? [column] : [];
    });
  const kept = keys.map(holders);
  return kept.every((aliases) => aliases.length > 0) ? { map, keys: kept } : undefined;
}
