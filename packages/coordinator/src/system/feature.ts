import { CATALOG_SCHEMA, INFORMATION_SCHEMA, SYSTEM_SCHEMA } from '../names/search-path.ts';
import type { Feature } from '../statements/features.ts';
import { CATALOG_TABLES } from './catalog-tables.ts';
import { CLUSTER_TABLES } from './cluster-tables.ts';
import { FOREIGN_TABLES } from './foreign-tables.ts';
import { OPERATION_TABLES } from './operation-tables.ts';
import { STANDARD_CONSTRAINTS } from './postgres/standard/constraints.ts';
import { STANDARD_PRIVILEGES } from './postgres/standard/privileges.ts';
import { STANDARD_TABLES } from './postgres/standard/tables.ts';
import { STANDARD_TYPES } from './postgres/standard/types.ts';
import { ATTRIBUTE_TABLES } from './postgres/tables/attributes.ts';
import { BUILTIN_FACTS, BUILTIN_TABLES } from './postgres/tables/builtins.ts';
import { CONSTRAINT_TABLES } from './postgres/tables/constraints.ts';
import { DEPENDENCY_TABLES } from './postgres/tables/dependencies.ts';
import { FOREIGN_DATA_FACTS, FOREIGN_DATA_TABLES, STANDARD_FOREIGN_TABLES } from './postgres/tables/foreign.ts';
import { PUBLICATION_TABLES } from './postgres/tables/publications.ts';
import { RELATION_TABLES } from './postgres/tables/relations.ts';
import { SEQUENCE_TABLES, STANDARD_SEQUENCES } from './postgres/tables/sequences.ts';
import { SERVER_TABLES } from './postgres/tables/server.ts';
import { STATISTICS_FACTS, STATISTICS_TABLE } from './postgres/tables/statistics.ts';
import { TYPE_TABLES } from './postgres/tables/types.ts';
import { USAGE_TABLES } from './postgres/tables/usage.ts';
import { REPLICATION_TABLES } from './replication-tables.ts';

export const systemCatalogs: Feature = {
  facts: { ...STATISTICS_FACTS, ...BUILTIN_FACTS, ...FOREIGN_DATA_FACTS },
  systemTables: {
    [SYSTEM_SCHEMA]: [
      ...CATALOG_TABLES,
      ...CLUSTER_TABLES,
      ...FOREIGN_TABLES,
      ...OPERATION_TABLES,
      ...REPLICATION_TABLES,
    ],
    [CATALOG_SCHEMA]: [
      ...RELATION_TABLES,
      ...ATTRIBUTE_TABLES,
      ...BUILTIN_TABLES,
      ...DEPENDENCY_TABLES,
      ...FOREIGN_DATA_TABLES,
      ...USAGE_TABLES,
      ...CONSTRAINT_TABLES,
      ...SEQUENCE_TABLES,
      ...TYPE_TABLES,
      ...SERVER_TABLES,
      ...PUBLICATION_TABLES,
      STATISTICS_TABLE,
    ],
    [INFORMATION_SCHEMA]: [
      ...STANDARD_TABLES,
      ...STANDARD_CONSTRAINTS,
      ...STANDARD_TYPES,
      ...STANDARD_PRIVILEGES,
      ...STANDARD_FOREIGN_TABLES,
      STANDARD_SEQUENCES,
    ],
  },
};
