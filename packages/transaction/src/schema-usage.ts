// A role's first grant in a schema brings `USAGE` on that too. Such additions commute, so they are merged and never conflict.
import { isDeepStrictEqual } from 'node:util';
import {
  type Action,
  type Catalog,
  type Grant,
  type Proposal,
  PUBLIC_ROLE,
  put,
  roleWithId,
  type Schema,
} from '@colonnade/catalog';

const schemaPutBy = (action: Action): Schema | undefined =>
  action.kind === 'put' && action.into === 'schemas' ? action.object : undefined;

export function schemasBefore(snapshot: Catalog, actions: readonly Action[]): Schema[] | undefined {
  const schemas = actions.flatMap((action) => snapshot.schemas.get(schemaPutBy(action)?.id ?? -1) ?? []);
  return schemas.length > 0 ? [...new Set(schemas)] : undefined;
}

/** For each action that only adds `USAGE`, to a schema to which others have done no more, the one that adds it to theirs. */
export function mergedUsage(state: Catalog, { actions, schemasBefore = [] }: Proposal): Map<Action, Action> {
  const merged = new Map<Action, Action>();
  for (const before of schemasBefore) {
    const now = state.schemas.get(before.id);
    const theirs = now && usageAdded(state, before, now);
    if (!theirs?.length) continue;
    const isNew = ({ grantee }: Grant): boolean => !theirs.some((other) => other.grantee === grantee);
    for (const action of actions) {
      const ours = schemaPutBy(action);
      const added = ours?.id === before.id ? usageAdded(state, before, ours) : undefined;
      const grants = added && [...before.grants, ...theirs, ...added.filter(isNew)];
      if (grants) merged.set(action, put('schemas', { ...before, grants }));
    }
  }
  return merged;
}

/** Nothing if anything else differs. */
function usageAdded(catalog: Catalog, before: Schema, after: Schema): Grant[] | undefined {
  const [kept, added] = [after.grants.slice(0, before.grants.length), after.grants.slice(before.grants.length)];
  const isPlain = ({ privilege, grantee, grantor, grantable }: Grant): boolean =>
    privilege === 'usage' &&
    grantor === undefined &&
    !grantable &&
    (grantee === PUBLIC_ROLE || !!roleWithId(catalog, grantee));
  // A record that has been sent as JSON has lost its undefined fields.
  const asSent = (schema: Schema): unknown => JSON.parse(JSON.stringify(schema));
  return added.every(isPlain) && isDeepStrictEqual(asSent({ ...after, grants: kept }), asSent(before))
    ? added
    : undefined;
}
