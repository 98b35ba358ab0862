import {
  type Action,
  type Catalog,
  familyOf,
  isPartitioned,
  isWritable,
  keysTo,
  put,
  type StoredTable,
  sequencesOwnedBy,
  type Table,
  withPartitions,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { permissionDenied, requireTable } from '../names/lookup.ts';
import { requireSequenceControl } from '../names/sequences.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { restarted } from '../tables/sequences.ts';
import { storedTablesOf } from './targets.ts';

export function truncate(
  context: DefinitionContext,
  { tables: names, restartIdentity, cascade }: StatementOf<'truncate'>,
): Result {
  const targets = names.map((name) => {
    const table = requireTable(context, name, 'truncate');
    if (name.only && isPartitioned(table))
      throw new ColonnadeError('42809', 'cannot truncate only a partitioned table');
    return { table, holders: storedTablesOf(context, table, 'truncate', name.only) };
  });
  const holders = new Set(targets.flatMap((target) => target.holders));
  const children = new Set<Table>();
  for (const holder of holders) {
    for (const { child } of keysTo(context.state, holder)) {
      const own = storedTablesOf(context, child, 'truncate', !isPartitioned(child));
      for (const part of withPartitions(context.state, child)) children.add(part);
      if (own.every((table) => holders.has(table))) continue;
      if (!cascade) throw referenced(holder, child);
      if (!context.rights.onTable(child, 'truncate')) throw permissionDenied(child);
      context.notices.push(`truncate cascades to table "${child.name}"`);
      targets.push({ table: child, holders: own });
      for (const table of own) holders.add(table);
    }
  }
  // Rows that are on their way to a child may refer to what is gone.
  context.transaction.add([...children].map(({ id }) => ({ kind: 'constrain', table: id, checked: false })));
  for (const { table, holders: own } of targets) context.transaction.add(truncateActions(context.state, table, own));
  if (restartIdentity) {
    const parents = targets.flatMap(({ table }) => familyOf(context.state, table).filter(isPartitioned));
    for (const table of new Set([...parents, ...holders])) restart(context, table);
  }
  return { tag: 'TRUNCATE TABLE' };
}

function referenced(parent: Table, child: Table): ColonnadeError {
  return new ColonnadeError('0A000', 'cannot truncate a table referenced in a foreign key constraint', {
    detail: `Table "${child.name}" references "${parent.name}".`,
    hint: `Truncate table "${child.name}" at the same time, or use TRUNCATE ... CASCADE.`,
  });
}

/** The parents are put again, so that it conflicts with whatever gives one of them a child, whose rows it would miss. */
export function truncateActions(catalog: Catalog, named: Table, holders: readonly StoredTable[]): Action[] {
  const above = new Set(holders.flatMap(({ id, parents = [] }) => (id === named.id ? [] : parents)));
  const parents = familyOf(catalog, named).filter((table) => isPartitioned(table) || above.has(table.id));
  // With no partitions it is still published.
  const emptied = holders.length === 0 && isPartitioned(named) ? [named] : holders;
  return [
    ...parents.map((parent) => put('tables', parent)),
    ...emptied.map(({ id }): Action => ({ kind: 'truncate', table: id, cause: 'truncate', named: named.id })),
  ];
}

/** Rows that have taken their numbers from before the restart may not commit. */
function restart(context: DefinitionContext, table: StoredTable): void {
  const sequences = sequencesOwnedBy(context.state, table.id);
  if (sequences.length === 0) return;
  for (const sequence of sequences) requireSequenceControl(context, sequence);
  const users = familyOf(context.state, table).filter(isWritable);
  context.transaction.add([
    ...sequences.map((sequence) => put('sequences', restarted(sequence))),
    ...users.map(({ id }) => ({ kind: 'constrain', table: id, checked: false }) as const),
  ]);
}
