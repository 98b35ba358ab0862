import { CATALOG_SCHEMA } from '../names/search-path.ts';
import type { Feature } from '../statements/features.ts';
import { lockTable } from './lock-table.ts';
import { PG_CURSORS } from './pg-cursors.ts';
import { PG_LOCKS } from './pg-locks.ts';
import { PG_STAT_ACTIVITY } from './pg-stat-activity.ts';

export const activity: Feature = {
  statements: { lockTable },
  systemTables: { [CATALOG_SCHEMA]: [PG_CURSORS, PG_LOCKS, PG_STAT_ACTIVITY] },
};
