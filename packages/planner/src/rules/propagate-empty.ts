import {
  type Aggregate,
  type Barrier,
  columnsOf,
  type Filter,
  type Join,
  literal,
  type Plan,
  type Project,
  type Sort,
  type Window,
} from '@colonnade/sql';
import { extended, hasNoRows, noRows } from '../compose/operators.ts';

/** Removes the work on an input that has no rows, so that no site is asked for it. */
export function propagateEmpty(plan: Filter | Project | Aggregate | Window | Sort | Barrier | Join): Plan | undefined {
  if (plan.kind === 'join') return emptyJoin(plan);
  if (plan.kind === 'sort' && plan.limit === 0n) return noRows(columnsOf(plan));
  // A set with no groups gives a row even then.
  if (plan.kind === 'aggregate' && (plan.sets ?? [plan.groups]).some((set) => set.length === 0)) return undefined;
  return hasNoRows(plan.input) ? noRows(columnsOf(plan)) : undefined;
}

function emptyJoin(join: Join): Plan | undefined {
  const { type, left, right } = join;
  if (type === 'full') return undefined;
  if (hasNoRows(left)) return noRows(columnsOf(join));
  if (!hasNoRows(right)) return undefined;
  if (type === 'anti') return left;
  if (type !== 'left') return noRows(columnsOf(join));
  return extended(
    left,
    columnsOf(right).map((column) => ({ column, expression: literal(column.type, null) })),
  );
}
