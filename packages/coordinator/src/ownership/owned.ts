// REASSIGN OWNED and DROP OWNED. Both reach the current database, and the databases themselves.

import {
  type CatalogObject,
  dropObjects,
  findObject,
  type Grant,
  kindIn,
  type Listed,
  objectsOf,
  objectsWithin,
  put,
  type Schema,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { requireMembership, setOwner } from '../definitions/roles/owners.ts';
import { dropWholeSchema } from '../definitions/schemas.ts';
import { dropTables, dropWithDependents } from '../definitions/tables/drop-table.ts';
import { requireRole } from '../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';

function rolesNamed(context: NameContext, names: readonly string[]): Set<number | undefined> {
  return new Set(names.map((name) => requireMembership(context, requireRole(context, name)).id));
}

function reached({ state, database }: NameContext): Listed[] {
  return [...objectsWithin(state, [database.id]), ...objectsOf(state, ['databases'])];
}

function ownedAmong(context: NameContext, roles: ReadonlySet<number | undefined>): Listed[] {
  return reached(context).filter(({ collection, object }) => roles.has(kindIn(collection).owner?.(object)));
}

export function reassignOwned(context: DefinitionContext, { roles, to }: StatementOf<'reassignOwned'>): Result {
  const owned = ownedAmong(context, rolesNamed(context, roles));
  const heir = requireMembership(context, requireRole(context, to));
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
    const revoked = withoutRoles(object, roles, context.database.id);
    if (JSON.stringify(revoked) !== JSON.stringify(object)) context.transaction.add([put(collection, revoked)]);
  }
  return { tag: 'DROP OWNED' };
}

function withoutRoles(object: CatalogObject, roles: ReadonlySet<number | undefined>, database: number): CatalogObject {
  const stays = ({ grantee }: Pick<Grant, 'grantee'>): boolean => !roles.has(grantee);
  return {
    ...object,
    ...('grants' in object && { grants: object.grants?.filter(stays) }),
    ...('futureGrants' in object &&
      object.id === database && {
        futureGrants: object.futureGrants.filter((grant) => stays(grant) && !roles.has(grant.creator)),
      }),
    ...('mappings' in object && { mappings: object.mappings.filter(({ role }) => !roles.has(role)) }),
    ...('readers' in object && { readers: object.readers.filter((role) => !roles.has(role)) }),
  } as CatalogObject;
}
