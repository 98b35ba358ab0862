import { catalogTables } from './catalog-tables.ts';
import { CLUSTER_TABLES } from './cluster-tables.ts';
import type { SystemTable } from './system-table.ts';

const SYSTEM_TABLES: readonly SystemTable[] = [...catalogTables(() => SYSTEM_TABLES), ...CLUSTER_TABLES];

export function findSystemTable(name: string): SystemTable | undefined {
  return SYSTEM_TABLES.find((table) => table.name === name);
}
