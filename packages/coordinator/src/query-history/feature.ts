import { CATALOG_SCHEMA, SYSTEM_SCHEMA } from '../names/search-path.ts';
import type { Feature } from '../statements/features.ts';
import { FINDINGS } from './findings-table.ts';
import { PG_STAT_STATEMENTS } from './pg-stat-statements.ts';
import { QUERY_HISTORY } from './query-history-table.ts';

export const queryHistory: Feature = {
  systemTables: { [SYSTEM_SCHEMA]: [FINDINGS, QUERY_HISTORY], [CATALOG_SCHEMA]: [PG_STAT_STATEMENTS] },
};
