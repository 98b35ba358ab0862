import {
  type Action,
  type Catalog,
  familyOf,
  isPartitioned,
  isWritable,
  keysTo,
  put,
  type StoredTable,
  type Table,
  type TableColumn,
  withPartitions,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { permissionDenied, requireControl, requireTable } from '../names/lookup.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { storedTablesOf } from './targets.ts';

export async function truncate(
  context: DefinitionContext,
  { tables: names, restartIdentity, cascade }: StatementOf<'truncate'>,
): Promise<Result> {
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
    for (const table of new Set([...parents, ...holders]))
      if (table.columns.some(hasOwnIdentity)) await restart(context, table);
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

const hasOwnIdentity = ({ identity }: TableColumn): boolean => !!identity && identity.from === undefined;

/** Each restart has a counter of its own, so that a rollback returns to the old one. */
async function restart(context: DefinitionContext, table: StoredTable): Promise<void> {
  requireControl(context, table);
  const restart = await context.newId();
  const columns = table.columns.map((column) => ({
    ...column,
    identity: column.identity && { ...column.identity, restart },
  }));
  const users = familyOf(context.state, table).filter(isWritable);
  context.transaction.add([
    put('tables', { ...table, columns }),
    ...users.map(({ id }) => ({ kind: 'constrain', table: id, checked: false }) as const),
  ]);
}
