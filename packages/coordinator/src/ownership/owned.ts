// REASSIGN OWNED and DROP OWNED. Both reach the current database, and the databases themselves.

import {
  type CatalogObject,
  drop,
  dropObjects,
  findObject,
  type Grant,
  kindIn,
  type Listed,
  objectsOf,
  objectsWithin,
  policiesOf,
  put,
  type Role,
  type Schema,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { supportedGrants } from '../definitions/roles/grant-options.ts';
import { setOwner } from '../definitions/roles/owners.ts';
import { dropWholeSchema } from '../definitions/schemas.ts';
import { dropTables, dropWithDependents } from '../definitions/tables/drop-table.ts';
import { requireControl, requireRole } from '../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';

function requirePrivilegesOf(context: NameContext, name: string): Role {
  const role = requireRole(context, name);
  if (context.rights.actsAs(role.id)) return role;
  throw new ColonnadeError('42501', `must have the privileges of role "${role.name}"`);
}

function rolesNamed(context: NameContext, names: readonly string[]): Set<number | undefined> {
  return new Set(names.map((name) => requirePrivilegesOf(context, name).id));
}

function reached({ state, database }: NameContext): Listed[] {
  return [...objectsWithin(state, [database.id]), ...objectsOf(state, ['databases'])];
}

function ownedAmong(context: NameContext, roles: ReadonlySet<number | undefined>): Listed[] {
  return reached(context).filter(({ collection, object }) => roles.has(kindIn(collection).owner?.(object)));
}

export function reassignOwned(context: DefinitionContext, { roles, to }: StatementOf<'reassignOwned'>): Result {
  const owned = ownedAmong(context, rolesNamed(context, roles));
  const heir = requirePrivilegesOf(context, to);
  for (const { collection, object } of owned) {
    if (collection === 'subscriptions' && !heir.admin)
      throw new ColonnadeError('42501', 'permission denied: only an admin may own a subscription');
    const current = findObject(context.state, object.id);
    if (current) setOwner(context, current, heir);
  }
  return { tag: 'REASSIGN OWNED' };
}

/** As in PostgreSQL, databases and subscriptions stay. */
export function dropOwned(context: DefinitionContext, { roles: names, cascade }: StatementOf<'dropOwned'>): Result {
  const roles = rolesNamed(context, names);
  const owned = ownedAmong(context, roles);
  const among = (wanted: string): CatalogObject[] =>
    owned.filter(({ collection }) => collection === wanted).map(({ object }) => object);
  const others = owned.filter(
    ({ collection }) => !['tables', 'schemas', 'databases', 'subscriptions'].includes(collection),
  );
  // They go before anything asks what depends on what, since they may depend on one another.
  context.transaction.add(dropObjects(others));
  dropTables(context, among('tables') as Table[], cascade);
  dropWithDependents(context, others, cascade);
  for (const schema of among('schemas') as Schema[]) dropWholeSchema(context, schema, cascade);
  for (const { collection, object } of reached(context)) {
    const revoked = withoutRoles(context, object, roles);
    if (JSON.stringify(revoked) !== JSON.stringify(object)) context.transaction.add([put(collection, revoked)]);
  }
  leavePolicies(context, roles);
  return { tag: 'DROP OWNED' };
}

/** One that was for these roles alone is dropped. */
function leavePolicies(context: DefinitionContext, leaving: ReadonlySet<number | undefined>): void {
  for (const { object } of reached(context).filter(({ collection }) => collection === 'tables')) {
    for (const policy of policiesOf(context.state, object.id)) {
      const roles = policy.roles.filter((role) => !leaving.has(role));
      if (roles.length === policy.roles.length) continue;
      // A role must not free itself of a policy.
      requireControl(context, object as Table);
      context.transaction.add([
        roles.length > 0 ? put('rowPolicies', { ...policy, roles }) : drop('rowPolicies', policy.id),
      ]);
    }
  }
}

function withoutRoles(
  { state, database }: NameContext,
  object: CatalogObject,
  roles: ReadonlySet<number | undefined>,
): CatalogObject {
  const stays = ({ grantee }: Pick<Grant, 'grantee'>): boolean => !roles.has(grantee);
  return {
    ...object,
    ...('grants' in object &&
      object.grants && { grants: supportedGrants(state, object.owner, object.grants.filter(stays)) }),
    ...('futureGrants' in object &&
      object.id === database.id && {
        futureGrants: object.futureGrants.filter((grant) => stays(grant) && !roles.has(grant.creator)),
      }),
    ...('mappings' in object && { mappings: object.mappings.filter(({ role }) => !roles.has(role)) }),
    ...('readers' in object && { readers: object.readers.filter((role) => !roles.has(role)) }),
  } as CatalogObject;
}
