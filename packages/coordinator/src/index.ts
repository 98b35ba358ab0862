export * from './admin/databases.ts';
export * from './admin/describe-cluster.ts';
export { Coordinator } from './coordinator.ts';
export type { DatabaseObjects, ListedTable } from './names/list-objects.ts';
export { RunningQueries, timedOut } from './queries/running-queries.ts';
export { admit, type Caller, type Login, userOf } from './session/caller.ts';
export { type Block, Session } from './session/session.ts';
export { changingParameters, constantParameters } from './statements/driver-settings.ts';
export type { Prepared } from './statements/prepare.ts';
