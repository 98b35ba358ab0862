import { put, type Role, rolesOf } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { requireAnyRole, requireRole } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { requireGrants } from './authority.ts';
import { checkClauses } from './grant-options.ts';

export function grantRole(context: DefinitionContext, statement: StatementOf<'grantRole'>): Result {
  const { revoke, roles, grantees, option } = statement;
  checkClauses(context, statement);
  for (const granted of roles.map((name) => requireAnyRole(context, name))) {
    requireGrants(context, `${revoke ? 'revoke' : 'grant'} a role`, granted);
    for (const name of grantees) {
      const member = storedRole(context, name);
      const changed = revoke
        ? withoutMembership(member, granted, option)
        : withMembership(context, member, granted, option);
      context.transaction.add([put('roles', changed)]);
    }
  }
  return { tag: revoke ? 'REVOKE ROLE' : 'GRANT ROLE' };
}

/** With what the statement has done to it so far, even if it is the current role. */
function storedRole(context: NameContext, name: string): Role {
  const role = requireRole(context, name);
  return context.state.roles.get(role.id) ?? role;
}

export function withMembership(context: NameContext, role: Role, granted: Role, option = false): Role {
  if (rolesOf(context.state, granted).has(role.id))
    throw new ColonnadeError('0LP01', `role "${granted.name}" is a member of role "${role.name}"`);
  const including = (ids: readonly number[] = []): number[] => [...new Set([...ids, granted.id])];
  return { ...role, memberOf: including(role.memberOf), ...(option && { adminOf: including(role.adminOf) }) };
}

function withoutMembership(role: Role, granted: Role, onlyOption: boolean): Role {
  const isOther = (id: number): boolean => id !== granted.id;
  return {
    ...role,
    memberOf: onlyOption ? role.memberOf : role.memberOf.filter(isOther),
    adminOf: role.adminOf?.filter(isOther),
  };
}
