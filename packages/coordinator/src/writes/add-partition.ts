import {
  type Child,
  childrenOf,
  familyOf,
  hasSegments,
  parentsOf,
  put,
  type StoredTable,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { and, not } from '@colonnade/sql';
import { someStoredRow } from '../queries/some-stored-row.ts';
import type { ReadContext, WriteContext } from '../session/contexts.ts';
import { ruleHolds, rulesAbove } from '../tables/partitions.ts';

/**
 * Throws 23514 unless the stored rows of a table's family are within the partitions that they are in now. No row and no
 * child may come to any of them between this check and the commit.
 */
export async function bindToRules(
  context: ReadContext,
  top: Table,
  message: (table: StoredTable) => string,
): Promise<void> {
  const { state } = context;
  const rules = rulesAbove(state, top);
  const tables = familyOf(state, top).filter(hasSegments);
  for (const table of rules.length > 0 ? tables : []) {
    if (
      await someStoredRow(context, table, (column) => not(and(rules.map((rule) => ruleHolds(context, rule, column)))))
    )
      throw new ColonnadeError('23514', message(table));
  }
  context.transaction.add(
    tables.flatMap((table) => [put('tables', table), { kind: 'constrain', table: table.id, checked: true } as const]),
  );
}

/** Puts a new and empty partition, whose values the default partition must not have had any of. */
export async function addPartition(context: WriteContext, partition: Child): Promise<void> {
  const parent = present(parentsOf(context.state, partition)[0]);
  const fallback = childrenOf(context.state, parent.id).find((other) => other.partition === 'default');
  context.transaction.add([put('tables', parent), put('tables', partition)]);
  if (!fallback) return;
  const message = `updated partition constraint for default partition "${fallback.name}" would be violated by some row`;
  await bindToRules(context, fallback, () => message);
}
