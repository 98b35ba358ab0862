import { CUBE_TABLES } from '../cubes/system-tables.ts';
import { CATALOG_SCHEMA, INFORMATION_SCHEMA, SYSTEM_SCHEMA } from '../names/search-path.ts';
import { catalogTables } from './catalog-tables.ts';
import { CLUSTER_TABLES } from './cluster-tables.ts';
import { FOREIGN_TABLES } from './foreign-tables.ts';

import { OPERATION_TABLES } from './operation-tables.ts';
import { CONSTRAINT_TABLES } from './postgres/tables/constraints.ts';
import { EMPTY_TABLES } from './postgres/tables/empty.ts';
import { INFORMATION_TABLES } from './postgres/tables/information-schema.ts';
import { PUBLICATION_TABLES } from './postgres/tables/publications.ts';
import { RELATION_TABLES } from './postgres/tables/relations.ts';
import { SERVER_TABLES } from './postgres/tables/server.ts';
import { TYPE_TABLES } from './postgres/tables/types.ts';
import { REPLICATION_TABLES } from './replication-tables.ts';
import type { SystemTable } from './system-table.ts';

const OWN_TABLES: readonly SystemTable[] = [
  ...catalogTables(() => OWN_TABLES),
  ...CLUSTER_TABLES,
  ...FOREIGN_TABLES,
  ...CUBE_TABLES,
  ...OPERATION_TABLES,
  ...REPLICATION_TABLES,
];

const BY_SCHEMA = {
  [SYSTEM_SCHEMA]: OWN_TABLES,
  [CATALOG_SCHEMA]: [
    ...RELATION_TABLES,
    ...CONSTRAINT_TABLES,
    ...TYPE_TABLES,
    ...SERVER_TABLES,
    ...PUBLICATION_TABLES,
    ...EMPTY_TABLES,
  ],
  [INFORMATION_SCHEMA]: INFORMATION_TABLES,
};

export const SYSTEM_TABLES: readonly (SystemTable & { readonly schema: string; readonly key: string })[] =
  Object.entries(BY_SCHEMA).flatMap(([schema, tables]) =>
    tables.map((table) => ({ ...table, schema, key: `${schema}.${table.name}` })),
  );

/** As in PostgreSQL, a name without a schema is looked for in `pg_catalog` before the search path. */
export function findSystemTable(name: string, schema = CATALOG_SCHEMA): (typeof SYSTEM_TABLES)[number] | undefined {
  return SYSTEM_TABLES.find((table) => table.name === name && table.schema === schema);
}
