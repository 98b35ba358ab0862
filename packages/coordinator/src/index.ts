export { checkMembers } from './admin/check-members.ts';
export * from './admin/databases.ts';
export * from './admin/describe-cluster.ts';
export { describeJob } from './admin/describe-jobs.ts';
export { Call } from './calls/call.ts';
export type { CallServices } from './calls/open-statement.ts';
export { runWithin } from './calls/run-within.ts';
export type { StatementKind } from './calls/statement-events.ts';
export { Coordinator } from './coordinator.ts';
export { admitDataCube, releaseDataCube } from './cubes/cluster/admit-members.ts';
export { keepMemberships } from './cubes/cluster/keep-memberships.ts';
export { readDataCube } from './cubes/cluster/serve-data-cube.ts';
export { isReservedSchema } from './definitions/schemas.ts';
export { dropActions } from './definitions/tables/drop-table.ts';
export { withGenerations } from './definitions/tables/generated.ts';
export { defineOpaque } from './definitions/types/new-type.ts';
export { setViewsAside } from './definitions/views/rebind-views.ts';
export { allFeatures } from './features.ts';
export { cloneDatabase } from './history/clone.ts';
export { keepLiveViews } from './live/upkeep.ts';
export type { DatabaseObjects, ListedTable } from './names/list-objects.ts';
export {
  labelOf,
  missing,
  permissionDenied,
  requireAdmin,
  requireControl,
  requireRole,
  requireSchema,
  requireTable,
} from './names/lookup.ts';
export { bindContext } from './names/relations.ts';
export { journalOf, parseMoment } from './queries/past-moments.ts';
export { namesInCondition, readRows, type Selection } from './queries/segment-rows.ts';
export { admit, type Caller, hasExpired, type Login, loginAs, userOf } from './session/caller.ts';
export { type BlockStatus, type ClientSession, openSession } from './session/client-session.ts';
export type * from './session/contexts.ts';
export { CubePeers } from './session/cube-peers.ts';
export {
  checkSameTypes,
  type PreparedStatement,
  type PreparedStatements,
  REVALIDATION,
} from './session/prepared-statements.ts';
export type { Process } from './session/process.ts';
export { Processes } from './session/processes.ts';
export { QueryHistory } from './session/recording/query-history.ts';
export { RoleTurns } from './session/role-turns.ts';
export { type EndedQuery, RunningQueries } from './session/running-queries.ts';
export type { OpenCursor } from './session/session.ts';
export { defaultSettings } from './settings/defaults.ts';
export { changingParameters, constantParameters } from './settings/driver-settings.ts';
export type { Descriptors } from './statements/descriptor.ts';
export type { Feature } from './statements/features.ts';
export { viewText } from './system/written-text.ts';
export { dueSpans, expiredPartitions, partitionFor } from './tables/intervals.ts';
export { applyChanges } from './writes/by-key/apply-changes.ts';
export type { KeyedChange, Rows, SizedChunk } from './writes/by-key/change.ts';
