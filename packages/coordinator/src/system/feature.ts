import { CATALOG_SCHEMA, INFORMATION_SCHEMA, SYSTEM_SCHEMA } from '../names/search-path.ts';
import type { Feature } from '../statements/features.ts';
import { CATALOG_TABLES } from './catalog-tables.ts';
import { CLUSTER_TABLES } from './cluster-tables.ts';
import { FOREIGN_TABLES } from './foreign-tables.ts';
import { OPERATION_TABLES } from './operation-tables.ts';
import { CONSTRAINT_TABLES } from './postgres/tables/constraints.ts';
import { INFORMATION_TABLES } from './postgres/tables/information-schema.ts';
import { PUBLICATION_TABLES } from './postgres/tables/publications.ts';
import { RELATION_TABLES } from './postgres/tables/relations.ts';
import { SEQUENCE_TABLES, STANDARD_SEQUENCES } from './postgres/tables/sequences.ts';
import { SERVER_TABLES } from './postgres/tables/server.ts';
import { STATISTICS_FACTS, STATISTICS_TABLE } from './postgres/tables/statistics.ts';
import { TYPE_TABLES } from './postgres/tables/types.ts';
import { REPLICATION_TABLES } from './replication-tables.ts';

export const systemCatalogs: Feature = {
  facts: STATISTICS_FACTS,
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
      ...CONSTRAINT_TABLES,
      ...SEQUENCE_TABLES,
      ...TYPE_TABLES,
      ...SERVER_TABLES,
      ...PUBLICATION_TABLES,
      STATISTICS_TABLE,
    ],
    [INFORMATION_SCHEMA]: [...INFORMATION_TABLES, STANDARD_SEQUENCES],
  },
};
