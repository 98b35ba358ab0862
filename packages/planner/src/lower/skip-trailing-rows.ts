import { BOOLEAN, hasSegments, INTEGER, isWhole } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Column, type ColumnMaker, expressionsOf, literal, mapInputs, type Plan, type Scan } from '@colonnade/sql';
import { isMovable, mayFail } from '../analysis/effects.ts';
import { extended } from '../compose/operators.ts';
import { ascending } from '../passes/read-in-order.ts';

const MOST_LEADING = 10_000n;

type Leading = Omit<NonNullable<Scan['leading']>, 'column'>;

/**
 * Has a sort with a limit note the first keys that reach it. The scans below then read first the batches that may have
 * such keys, and leave out the rows that come after enough of them, before any other column is copied.
 */
export function skipTrailingRows(root: Plan, newColumn: ColumnMaker): Plan {
  let cutoffs = 0;
  const visit = (plan: Plan): Plan => {
    // What runs many times has other rows each time.
    if (plan.kind === 'recursion' || (plan.kind === 'join' && plan.lateral)) return plan;
    const [key] = plan.kind === 'sort' ? plan.keys : [];
    if (plan.kind !== 'sort' || !key || !plan.limit || !isWhole(key.column.type)) return mapInputs(plan, visit);
    const { column, ...direction } = key;
    const [cutoff, count] = [cutoffs++, plan.limit + (plan.offset ?? 0n)];
    const input = count <= MOST_LEADING && skipping(plan.input, column, { ...direction, cutoff, count: Number(count) });
    if (!input) return mapInputs(plan, visit);
    // As a last key that is always true, it is computed for just the rows that are sorted.
    const noted = newColumn('noted', BOOLEAN);
    const args = [column, literal(INTEGER, BigInt(cutoff))];
    return {
      ...plan,
      input: extended(input, [
        { column: noted, expression: { kind: 'call', name: 'note leading', args, type: BOOLEAN } },
      ]),
      keys: [...plan.keys, ascending(noted)],
    };
  };
  return visit(root);
}

function skipping(plan: Plan, column: Column, leading: Leading): Plan | undefined {
  const positionIn = (columns: readonly Column[]): number => columns.findIndex(({ id }) => id === column.id);
  if (plan.kind === 'scan') {
    const position = positionIn(plan.columns);
    const isStored = hasSegments(plan.table) && !plan.paths && position >= 0;
    return isStored ? { ...plan, leading: { ...leading, column: position } } : undefined;
  }
  if (plan.kind === 'union') {
    const members = plan.members.map((member) => {
      const below = skipping(member.plan, present(member.columns[positionIn(plan.columns)]), leading);
      return below ? { ...member, plan: below } : member;
    });
    return members.some((member, at) => member !== plan.members[at]) ? { ...plan, members } : undefined;
  }
  if (plan.kind !== 'filter' && plan.kind !== 'project') return undefined;
  // PostgreSQL computes these for every row, with their errors and effects.
  if (expressionsOf(plan).some((term) => !isMovable(term) || mayFail(term))) return undefined;
  const below = plan.kind === 'filter' ? column : plan.items.find((item) => item.column.id === column.id)?.expression;
  const input = below?.kind === 'column' ? skipping(plan.input, below, leading) : undefined;
  return input && { ...plan, input };
}
