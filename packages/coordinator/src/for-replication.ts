// The parts of a statement that publications and subscriptions are built from.
export { Call } from './calls/call.ts';
export {
  labelOf,
  missing,
  permissionDenied,
  requireControl,
  requireRole,
  requireSchema,
  requireTable,
} from './names/lookup.ts';
export { bindContext } from './names/relations.ts';
export { numberedNames, numberedRelation, ownQuery } from './queries/own-query.ts';
export { firstRow, forClient, planFor, queryContext, stage, textRows } from './queries/run-query.ts';
export type { StatementContext } from './session/context.ts';
export type { Services } from './session/services.ts';
export type { Stage } from './session/stages.ts';
export { ChangedRows } from './writes/changed-rows.ts';
export { commit } from './writes/commit.ts';
export { deleteRows } from './writes/delete-rows.ts';
export { generateIdentities } from './writes/identities.ts';
export { FEW_KEYS } from './writes/keys.ts';
export { addNumbered, numberRows, type Written, writeStaged } from './writes/store.ts';
export { storedTablesOf } from './writes/targets.ts';
export { truncateActions } from './writes/truncate.ts';
