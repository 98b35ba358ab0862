import { isDeepStrictEqual } from 'node:util';
import { drop, FIRST_ADMIN, findRole, labelOfObject, ownedBy, put, type Role, rolesOf } from '@colonnade/catalog';
import { ColonnadeError, type Verifier, verifierFor } from '@colonnade/protocol';
import type { RoleOptions } from '@colonnade/sql';
import { missing, requireAdmin, requireRole, requireSchema } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { checkNotMapped } from '../foreign/user-mappings.ts';

/** What users may change about themselves. */
const OWN_OPTIONS = ['password', 'fullName', 'defaultSchema'];

export async function createRole(
  context: DefinitionContext,
  { name, options }: StatementOf<'createRole'>,
): Promise<Result> {
  requireAdmin(context, 'create a user or role');
  checkNewName(context, name);
  const role = { id: await context.newId(), name, login: false, admin: false, memberOf: [] };
  context.transaction.add([put('roles', await withOptions(context, role, options))]);
  return { tag: 'CREATE ROLE' };
}

export async function alterRole(
  context: DefinitionContext,
  { name, rename, options }: StatementOf<'alterRole'>,
): Promise<Result> {
  const role = requireRole(context, name ?? context.actor.name);
  const own =
    role.id === context.user.id &&
    rename === undefined &&
    Object.keys(options).every((key) => OWN_OPTIONS.includes(key));
  if (!own) requireAdmin(context, 'alter a user or role in this way');
  if (rename !== undefined) checkNewName(context, rename);
  const altered = await withOptions(context, { ...role, name: rename ?? role.name }, options);
  if (role.id === FIRST_ADMIN && !(altered.admin && altered.login && altered.verifier && rename === undefined))
    throw keepFirstAdmin(role);
  context.transaction.add([put('roles', altered)]);
  return { tag: 'ALTER ROLE' };
}

export function dropRole(context: DefinitionContext, { names, ifExists }: StatementOf<'dropRole'>): Result {
  requireAdmin(context, 'drop a user or role');
  const { state } = context;
  for (const role of names.flatMap(
    (name) => findRole(state, name) ?? missing(context, ifExists, '42704', `role "${name}"`),
  )) {
    if (role.id === FIRST_ADMIN) throw keepFirstAdmin(role);
    if (role.id === context.user.id || role.id === context.actor.id)
      throw new ColonnadeError('55006', 'current user cannot be dropped');
    const [object] = ownedBy(state, role.id);
    const slot = [...state.replicationSlots.values()].find(({ owner }) => owner === role.id);
    const owned = object ? labelOfObject(object) : slot && `replication slot "${slot.name}"`;
    if (owned) throw new ColonnadeError('2BP01', `role "${role.name}" cannot be dropped because it owns ${owned}`);
    checkNotMapped(context, role);
    context.transaction.add([drop('roles', role.id)]);
  }
  return { tag: 'DROP ROLE' };
}

export function grantRole(context: DefinitionContext, { revoke, roles, grantees }: StatementOf<'grantRole'>): Result {
  requireAdmin(context, `${revoke ? 'revoke' : 'grant'} a role`);
  for (const name of roles) {
    const granted = requireRole(context, name);
    for (const granteeName of grantees) {
      const grantee = requireRole(context, granteeName);
      const memberOf = grantee.memberOf.filter((id) => id !== granted.id);
      context.transaction.add([
        put('roles', revoke ? { ...grantee, memberOf } : withMembership(context, grantee, granted)),
      ]);
    }
  }
  return { tag: revoke ? 'REVOKE ROLE' : 'GRANT ROLE' };
}

function withMembership(context: NameContext, role: Role, granted: Role): Role {
  if (rolesOf(context.state, granted).has(role.id)) {
    throw new ColonnadeError('0LP01', `role "${granted.name}" is a member of role "${role.name}"`);
  }
  return { ...role, memberOf: [...new Set([...role.memberOf, granted.id])] };
}

async function withOptions(context: NameContext, role: Role, options: RoleOptions): Promise<Role> {
  const { password, defaultRole, ...plain } = options;
  if (plain.defaultSchema !== undefined) requireSchema(context, plain.defaultSchema);
  const verifier = password === undefined ? role.verifier : await newVerifier(role, password ?? '');
  const changed = { ...role, ...plain, verifier };
  if (defaultRole === undefined) return changed;
  const granted = requireRole(context, defaultRole);
  return { ...withMembership(context, changed, granted), defaultRole: granted.id };
}

/** A tool that sets the same hashed password at each of its runs ends no login. */
async function newVerifier({ verifier: old }: Role, password: string): Promise<Verifier | undefined> {
  const verifier = await verifierFor(password);
  return old && isDeepStrictEqual({ ...old, stamp: '' }, { ...verifier, stamp: '' }) ? old : verifier;
}

function checkNewName(context: NameContext, name: string): void {
  if (name === 'public' || name === 'none') throw new ColonnadeError('42939', `role name "${name}" is reserved`);
  if (findRole(context.state, name)) throw new ColonnadeError('42710', `role "${name}" already exists`);
}

function keepFirstAdmin({ name }: Role): ColonnadeError {
  return new ColonnadeError(
    '55006',
    `"${name}" is the cluster's first admin, and must keep its name and stay an admin who can log in`,
  );
}
