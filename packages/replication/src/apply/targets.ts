// The subscriber's tables and columns for the publisher's. They are matched by name, afresh for each change.

import {
  type Catalog,
  findSchema,
  findTable,
  isWritable,
  type PublishedName,
  type StoredTable,
  type Subscription,
  type Table,
  type Target,
} from '@colonnade/catalog';
import { type KeyedChange, labelOf } from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import type { Change, SentTable } from './sent-change.ts';

export const COPY_AGAIN =
  'To copy it, take it out of the publication, refresh, empty it here, put it back and refresh. To take it as it is, refresh WITH (copy_data = false).';

/** Takes the tables that have the published ones' names now. */
export function takeTargets(
  catalog: Catalog,
  old: Pick<Subscription, 'database' | 'tables' | 'targets'>,
  listed: readonly SentTable[],
): Target[] {
  return listed.map((published) => {
    const names = [
      ...(old.targets.find(({ source }) => source === published.id)?.formerly ?? []),
      ...old.tables.filter(({ id }) => id === published.id).map(({ schema, name }) => ({ schema, name })),
    ];
    const formerly = names.filter((name) => !sameName(name, published));
    const table = requireNamesake(catalog, old.database, published);
    checkUnsent(table, published);
    return { table: table.id, source: published.id, formerly };
  });
}

/** A table is copied once, so another that takes its place here would lack the earlier rows. */
export function checkSameTargets(catalog: Catalog, old: readonly Target[], targets: readonly Target[]): void {
  const moved = targets.find((now) => old.some(({ source, table }) => source === now.source && table !== now.table));
  if (!moved) return;
  const problem = `table "${catalog.tables.get(moved.table)?.name}" is not the one that has the publisher's earlier rows`;
  throw new ColonnadeError('55000', problem, { hint: COPY_AGAIN });
}

/** Such a column would pass for the publisher's, and hold NULL or a default. */
function checkUnsent(table: StoredTable, { unsent = [] }: SentTable): void {
  const column = table.columns.find(({ name, generated }) => !generated && unsent.includes(name));
  if (!column) return;
  const problem = `column "${column.name}" of table "${table.name}" is generated at the publisher, which does not send it`;
  throw new ColonnadeError('55000', problem, {
    detail:
      'Make it a generated column here too, or drop it. PostgreSQL 18 sends stored ones with publish_generated_columns.',
  });
}

/** The table that a change goes to. There is none if a refresh has let go of its table while it was on its way. */
export function targetOf(catalog: Catalog, subscription: Subscription, published: SentTable): StoredTable | undefined {
  if (published.target !== undefined) {
    const made = catalog.tables.get(published.target);
    if (isWritable(made)) return made;
    throw new ColonnadeError('42P01', `table "${published.name}" has been dropped here`);
  }
  const { database, tables, targets, released } = subscription;
  const namesake = findNamesake(catalog, database, published);
  if (targets.some(({ table }) => table === namesake?.id)) return requireNamesake(catalog, database, published);
  const own = targets.find(({ source }) => source === published.id);
  const renamed = own?.formerly.some((name) => sameName(name, published)) ? catalog.tables.get(own.table) : undefined;
  if (isWritable(renamed)) return renamed;
  if (released.includes(published.id) && !tables.some((table) => sameName(table, published))) return undefined;
  requireNamesake(catalog, database, published);
  const problem = `table "${published.schema}.${published.name}" is not one that the subscription has taken`;
  // A refresh changes the slot before the subscription, so a new table's first copy may come a moment early.
  if (!own) throw new ColonnadeError('55006', problem, { detail: 'It is taken by REFRESH PUBLICATION.' });
  throw new ColonnadeError('55000', problem, {
    detail:
      'A table was renamed or replaced. Give the subscribed table that name, or take this one with REFRESH PUBLICATION WITH (copy_data = false).',
  });
}

function sameName(a: Omit<PublishedName, 'id'>, b: PublishedName): boolean {
  return a.schema === b.schema && a.name === b.name;
}

function findNamesake(catalog: Catalog, database: number, { schema, name }: PublishedName): Table | undefined {
  const found = findSchema(catalog, database, schema);
  return found && !found.session ? findTable(catalog, found.id, name) : undefined;
}

function requireNamesake(catalog: Catalog, database: number, published: PublishedName): StoredTable {
  const table = findNamesake(catalog, database, published);
  if (isWritable(table)) return table;
  if (table) throw new ColonnadeError('42809', `${labelOf(table)} cannot take a subscription's rows`);
  throw new ColonnadeError('42P01', `relation "${published.schema}.${published.name}" does not exist`, {
    hint: 'Create it here, with the columns that it has at the publisher, or subscribe WITH (create_tables = true).',
  });
}

/** Each change with the table that takes it, as the catalog is when its turn comes. */
export async function* withTargets(
  context: { readonly state: Catalog },
  subscription: Subscription,
  changes: AsyncIterable<Change>,
): AsyncGenerator<KeyedChange> {
  for await (const change of changes) {
    const table = targetOf(context.state, subscription, change.table);
    if (!table) continue;
    checkUnsent(table, change.table);
    yield { ...change, table };
  }
}
