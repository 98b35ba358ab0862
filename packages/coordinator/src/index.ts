export * from './admin/databases.ts';
export * from './admin/describe-cluster.ts';
export { Coordinator } from './coordinator.ts';
export { RunningQueries } from './queries/running-queries.ts';
export { admit, type Caller, type Login, userOf } from './session/caller.ts';
export { Session } from './session/session.ts';
export type { Prepared } from './statements/prepare.ts';
