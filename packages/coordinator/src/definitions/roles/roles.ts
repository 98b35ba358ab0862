import { isDeepStrictEqual } from 'node:util';
import {
  drop,
  FIRST_ADMIN,
  findPredefinedRole,
  findRole,
  labelOfObject,
  objectsOf,
  ownedBy,
  put,
  type Role,
  type RowPolicy,
  TIMESTAMPTZ,
} from '@colonnade/catalog';
import { ColonnadeError, present, type Verifier, verifierFor } from '@colonnade/protocol';
import { formatValue, parseValue, type RoleOptions } from '@colonnade/sql';
import { missing, requireRole, requireSchema } from '../../names/lookup.ts';
import { connectionLimitOf } from '../../session/connection-limits.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { checkNotMapped } from '../foreign/user-mappings.ts';
import { checkOptions, requireGrants, requireManages } from './authority.ts';
import { grantRole, withMembership } from './memberships.ts';

/** What users may change about themselves. */
const OWN_OPTIONS = ['password', 'fullName', 'defaultSchema'];

export async function createRole(
  context: DefinitionContext,
  { name, options }: StatementOf<'createRole'>,
): Promise<Result> {
  requireManages(context, 'create a user or role');
  checkOptions(context, options, true);
  checkNewName(context, name);
  const role = { id: await context.newId(), name, login: false, admin: false, memberOf: [] };
  context.transaction.add([put('roles', await withOptions(context, role, options))]);
  const grant = (roles: readonly string[] = [], grantees: readonly string[] = [], option = false): Result =>
    grantRole(context, {
      kind: 'grantRole',
      roles,
      grantees,
      option,
      revoke: false,
      cascade: false,
      grantor: undefined,
    });
  grant(options.inRoles, [name]);
  if (options.members) grant([name], options.members);
  if (options.admins) grant([name], options.admins, true);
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
  if (!own) requireManages(context, 'alter a user or role', role);
  checkOptions(context, options, false);
  if (rename !== undefined) checkNewName(context, rename);
  const altered = await withOptions(context, { ...role, name: rename ?? role.name }, options);
  const logsIn = altered.login && altered.verifier && (altered.validUntil ?? 'infinity') === 'infinity';
  if (role.id === FIRST_ADMIN && !(altered.admin && logsIn && rename === undefined)) throw keepFirstAdmin(role);
  context.transaction.add([put('roles', altered)]);
  return { tag: 'ALTER ROLE' };
}

export function dropRole(context: DefinitionContext, { names, ifExists }: StatementOf<'dropRole'>): Result {
  requireManages(context, 'drop a user or role');
  const { state } = context;
  const predefined = names.find((name) => findPredefinedRole(name) && !findRole(state, name));
  if (predefined)
    throw new ColonnadeError('2BP01', `cannot drop role ${predefined} because it is required by the system`);
  for (const role of names.flatMap(
    (name) => findRole(state, name) ?? missing(context, ifExists, '42704', `role "${name}"`),
  )) {
    requireManages(context, 'drop a user or role', role);
    if (role.id === FIRST_ADMIN) throw keepFirstAdmin(role);
    if (role.id === context.user.id || role.id === context.actor.id)
      throw new ColonnadeError('55006', 'current user cannot be dropped');
    const [object] = ownedBy(state, role.id);
    const slot = [...state.replicationSlots.values()].find(({ owner }) => owner === role.id);
    const owned = object ? labelOfObject(object) : slot && `replication slot "${slot.name}"`;
    if (owned) throw new ColonnadeError('2BP01', `role "${role.name}" cannot be dropped because it owns ${owned}`);
    checkNotMapped(context, role);
    checkNotRelied(context, role);
    context.transaction.add([drop('roles', role.id)]);
  }
  return { tag: 'DROP ROLE' };
}

/** What the role has passed on, and the policies that name it, must be dealt with first. */
function checkNotRelied({ state }: NameContext, role: Role): void {
  const user = objectsOf(state).find(
    ({ collection, object }) =>
      (collection === 'rowPolicies' && (object as RowPolicy).roles.includes(role.id)) ||
      ('grants' in object && object.grants?.some(({ grantor }) => grantor === role.id)),
  );
  if (!user) return;
  throw new ColonnadeError(
    '2BP01',
    `role "${role.name}" cannot be dropped because ${labelOfObject(user)} depends on it`,
    {
      hint: 'Use DROP OWNED BY first.',
    },
  );
}

async function withOptions(context: NameContext, role: Role, options: RoleOptions): Promise<Role> {
  const { password, defaultRole, connectionLimit, validUntil, inRoles, members, admins, ...plain } = options;
  if (plain.defaultSchema !== undefined) requireSchema(context, plain.defaultSchema);
  const verifier = password === undefined ? role.verifier : await newVerifier(role, password ?? '');
  const changed = {
    ...role,
    ...plain,
    ...(connectionLimit !== undefined && { connectionLimit: connectionLimitOf(connectionLimit) }),
    ...(validUntil !== undefined && { validUntil: momentOf(context, validUntil) }),
    verifier,
  };
  if (defaultRole === undefined) return changed;
  const granted = requireRole(context, defaultRole);
  requireGrants(context, 'grant a role', granted);
  return { ...withMembership(context, changed, granted), defaultRole: granted.id };
}

function momentOf({ settings }: NameContext, written: string): string {
  return formatValue(present(parseValue(written, TIMESTAMPTZ, settings.timeZone ?? 'UTC')), TIMESTAMPTZ, 'UTC');
}

/** A tool that sets the same hashed password at each of its runs ends no login. */
async function newVerifier({ verifier: old }: Role, password: string): Promise<Verifier | undefined> {
  const verifier = await verifierFor(password);
  return old && isDeepStrictEqual({ ...old, stamp: '' }, { ...verifier, stamp: '' }) ? old : verifier;
}

function checkNewName(context: NameContext, name: string): void {
  if (name === 'public' || name === 'none' || findPredefinedRole(name))
    throw new ColonnadeError('42939', `role name "${name}" is reserved`);
  if (findRole(context.state, name)) throw new ColonnadeError('42710', `role "${name}" already exists`);
}

function keepFirstAdmin({ name }: Role): ColonnadeError {
  return new ColonnadeError(
    '55006',
    `"${name}" is the cluster's first admin, and must keep its name and stay an admin who can log in`,
  );
}
