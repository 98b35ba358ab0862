import { activity } from './activity/feature.ts';
import { cancelling } from './admin/cancel.ts';
import { transactionBlocks } from './calls/transaction-block.ts';
import { collations } from './collations/feature.ts';
import { comments } from './comments/feature.ts';
import { cubes } from './cubes/feature.ts';
import { databases } from './databases/feature.ts';
import { definitions } from './definitions/feature.ts';
import { sequences } from './definitions/sequences/feature.ts';
import { views } from './definitions/views/feature.ts';
import { exportsToServers } from './exports/feature.ts';
import { history, historyTables } from './history/feature.ts';
import { maintenance } from './maintenance/feature.ts';
import { ownership } from './ownership/feature.ts';
import { policies } from './policies/feature.ts';
import { preparedStatements } from './prepared/feature.ts';
import { queries } from './queries/feature.ts';
import { queryHistory } from './query-history/feature.ts';
import { routines } from './routines/feature.ts';
import { settings } from './settings/feature.ts';
import { type Feature, Features } from './statements/features.ts';
import { systemCatalogs } from './system/feature.ts';
import { systemCatalog } from './system/postgres/system-catalog.ts';
import { definedTypes } from './types/feature.ts';
import { writes } from './writes/feature.ts';

/** `above` are the features of the packages that are built on this one. */
export function allFeatures(above: readonly Feature[]): Features {
  const own = [
    // The order is that in which system tables are listed.
    preparedStatements,
    history,
    maintenance,
    collations,
    policies,
    databases,
    settings,
    queries,
    writes,
    definitions,
    views,
    sequences,
    ownership,
    transactionBlocks,
    cancelling,
    systemCatalogs,
    activity,
    cubes,
    routines,
    comments,
    definedTypes,
    exportsToServers,
    historyTables,
    queryHistory,
  ];
  return new Features([...own, ...above], systemCatalog);
}
