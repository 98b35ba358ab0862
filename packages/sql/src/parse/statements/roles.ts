import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type {
  AlterRoleSetStmt,
  AlterRoleStmt,
  CreateRoleStmt,
  DefElem,
  DropRoleStmt,
  Node,
  RoleSpec,
} from 'libpg-query';
import { CURRENT_USER, type RoleOptions, SESSION_USER } from '../../statement/roles.ts';
import type { Statement } from '../../statement/statement.ts';
import { distinctOptions } from '../options.ts';
import { at } from '../position.ts';
import { bodiesOf, itemsOf, refuseClauses, wordOf } from '../tree.ts';
import { settingValues } from './session.ts';

export type RoleStatement = Extract<Statement, { kind: 'createRole' | 'alterRole' }>;

export function roleName(role: RoleSpec): string {
  if (role.roletype === 'ROLESPEC_PUBLIC') throw new ColonnadeError('42704', 'role "public" does not exist');
  if (role.rolename !== undefined) return role.rolename;
  throw unsupported(`${role.roletype?.replace('ROLESPEC_', '')} in this statement`, { hint: 'Name the role.' });
}

/** A name, or what stands for CURRENT_USER or SESSION_USER. */
export function roleMeant(role: RoleSpec): string {
  if (role.roletype === 'ROLESPEC_SESSION_USER') return SESSION_USER;
  return isCurrentRole(role) ? CURRENT_USER : roleName(role);
}

export function roleNames(roles: readonly Node[] | undefined): string[] {
  return bodiesOf(roles, 'RoleSpec').map(roleName);
}

export function createRole(tree: CreateRoleStmt, text: string): RoleStatement {
  const implied = tree.stmt_type === 'ROLESTMT_USER' ? { login: true } : {};
  return { kind: 'createRole', name: present(tree.role), options: { ...implied, ...roleOptions(tree.options, text) } };
}

export function alterRole(tree: AlterRoleStmt, text: string): RoleStatement {
  const options = roleOptions(tree.options, text);
  if (options.members)
    throw unsupported('ALTER GROUP or ALTER ROLE with a list of users', { hint: 'Use GRANT or REVOKE.' });
  return { kind: 'alterRole', name: alteredRole(present(tree.role)), options };
}

export function alterRoleSet({ role, database, setstmt }: AlterRoleSetStmt): Statement {
  refuseClauses({ 'ALTER ROLE ALL': !role, 'ALTER ROLE … IN DATABASE': database });
  const [value, ...more] = settingValues(present(setstmt));
  if (value === undefined || more.length > 0 || !['search_path', 'role'].includes(setstmt?.name ?? '')) {
    throw unsupported(
      `ALTER ROLE … ${value === undefined ? 'RESET' : 'SET'} ${setstmt?.name ?? 'ALL'}${more.length > 0 ? ' to a list' : ''}`,
      { hint: 'A role can have one default schema (search_path) and one default role.' },
    );
  }
  const options = setstmt?.name === 'role' ? { defaultRole: value } : { defaultSchema: value };
  return { kind: 'alterRole', name: alteredRole(present(role)), options };
}

export function dropRole(tree: DropRoleStmt): Statement {
  return { kind: 'dropRole', names: roleNames(tree.roles), ifExists: tree.missing_ok ?? false };
}

export function isCurrentRole({ roletype }: RoleSpec): boolean {
  return roletype === 'ROLESPEC_CURRENT_USER' || roletype === 'ROLESPEC_CURRENT_ROLE';
}

function alteredRole(role: RoleSpec): string | undefined {
  return isCurrentRole(role) ? undefined : roleName(role);
}

function roleOptions(nodes: readonly Node[] | undefined, text: string): RoleOptions {
  const options = distinctOptions(nodes);
  return Object.assign({}, ...options.map((option) => at(text, option.location, () => roleOption(option))));
}

const FLAGS: Readonly<Record<string, keyof RoleOptions>> = {
  canlogin: 'login',
  superuser: 'admin',
  isreplication: 'replication',
  createrole: 'createsRoles',
  createdb: 'createsDatabases',
  bypassrls: 'bypassesPolicies',
};

const LISTS: Readonly<Record<string, keyof RoleOptions>> = {
  addroleto: 'inRoles',
  rolemembers: 'members',
  adminmembers: 'admins',
};

function roleOption({ defname = '', arg }: DefElem): RoleOptions {
  const [flag, list] = [FLAGS[defname], LISTS[defname]];
  if (list) return { [list]: bodiesOf(itemsOf(arg), 'RoleSpec').map(roleMeant) };
  const value = arg && wordOf(arg);
  if (flag) return { [flag]: value === 'true' };
  if (defname === 'password') return { password: value || null };
  if (defname === 'validUntil') return { validUntil: value ?? '' };
  if (defname === 'connectionlimit') return { connectionLimit: Number(value) };
  if (defname === 'inherit') return { noInherit: value !== 'true' };
  throw unsupported(defname.toUpperCase());
}
