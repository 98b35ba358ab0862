// Who may make, change and grant a role.
import { isPrivileged, type Role } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { RoleOptions } from '@colonnade/sql';
import { requireAdmin } from '../../names/lookup.ts';
import type { NameContext } from '../../session/contexts.ts';

/** CREATEROLE is enough, for a `role` through which it could not gain what only an admin gives. */
export function requireManages(context: NameContext, action: string, role?: Role): void {
  if (context.rights.admin) return;
  if (!context.actor.createsRoles)
    throw new ColonnadeError('42501', `permission denied: only an admin, or a role with CREATEROLE, may ${action}`);
  if (role && isPrivileged(context.authority, role)) requireAdmin(context, `${action} like "${role.name}"`);
}

export function requireGrants(context: NameContext, action: string, role: Role): void {
  if (!context.rights.hasAdminOption(role.id) || isPrivileged(context.authority, role))
    requireManages(context, action, role);
}

/** A new role may be said to lack what only an admin gives. */
export function checkOptions(context: NameContext, options: RoleOptions, isNew: boolean): void {
  const { admin, replication, bypassesPolicies } = options;
  if ([admin, replication, bypassesPolicies].some((flag) => (isNew ? flag : flag !== undefined)))
    requireAdmin(context, 'set SUPERUSER, REPLICATION or BYPASSRLS');
}
