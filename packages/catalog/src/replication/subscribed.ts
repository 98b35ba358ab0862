import type { Catalog } from '../cluster.ts';
import type { StoredTable } from '../tables.ts';
import { withRoots } from './publications.ts';
import type { Subscription } from './subscriptions.ts';

export function subscriptionsIn(catalog: Catalog, database: number): Subscription[] {
  return [...catalog.subscriptions.values()].filter((subscription) => subscription.database === database);
}

/** Whether a subscription writes the table, or one that it is a partition of. */
export function isSubscribed(catalog: Catalog, table: StoredTable): boolean {
  const ids = withRoots(catalog, table).map(({ id }) => id);
  return [...catalog.subscriptions.values()].some(({ targets }) =>
    targets.some((target) => ids.includes(target.table)),
  );
}
