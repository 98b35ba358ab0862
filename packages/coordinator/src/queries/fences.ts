// PostgreSQL's ALTER TABLE locks writers out until it commits. Here nobody waits, so one of the two must lose.

import { closureOf, hasSegments, type Table, unitesMembers } from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import { isAlike, type Plan } from '@colonnade/sql';
import type { DefinitionContext, ReadContext } from '../session/contexts.ts';

/** For when a name no longer leads to the table's rows: writes that are on their way there may not commit. */
export function fenceWrites({ state, transaction }: DefinitionContext, table: Table): void {
  if (!hasSegments(table) && !(unitesMembers(table) && table.partitionBy)) return;
  const stored = closureOf(state, table).filter(hasSegments);
  transaction.add(stored.map(({ id }) => ({ kind: 'constrain', table: id, checked: false })));
}

/** A transaction that reads a table which it has altered relies on having seen every row, as when it copies them away. */
export function fenceReads({ session, transaction }: ReadContext, plan: Plan): void {
  if (!session?.block) return;
  const unchecked = new Set<number>();
  for (const action of transaction.actions) {
    if (action.kind === 'constrain' && action.checked) unchecked.delete(action.table);
    else if (action.kind === 'constrain') unchecked.add(action.table);
  }
  if (unchecked.size === 0) return;
  const read = [...operatorsIn(plan)].flatMap((operator) => {
    if (operator.kind !== 'scan') return [];
    return isAlike(operator.table) ? operator.table.numbered : [operator.table.id];
  });
  transaction.add(
    [...new Set(read)].filter((id) => unchecked.has(id)).map((table) => ({ kind: 'constrain', table, checked: true })),
  );
}
