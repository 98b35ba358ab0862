// ALTER DATABASE … SET, and ALTER ROLE … SET.
import { type Database, drop, isPrivileged, put, type Role } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import { type Body, roleName, settingValues } from '@colonnade/sql';
import { requireAdmin, requireDatabaseControl, requireRole } from '../names/lookup.ts';
import { requireDatabase } from '../session/caller.ts';
import type { DefinitionContext } from '../session/contexts.ts';
import { isLimit } from '../session/role-limits.ts';
import type { Descriptor } from '../statements/descriptor.ts';
import type { Result } from '../statements/result.ts';
import { limitRefused } from './limit-settings.ts';
import type { SettingContext } from './setting.ts';
import { checkSetting } from './settings.ts';

export interface AlterDefaultStatement {
  readonly kind: 'alterDefault';
  readonly tag: 'ALTER ROLE' | 'ALTER DATABASE';
  /** With no name, it is the current one. */
  readonly role: { readonly name: string | undefined } | undefined;
  readonly database: string | undefined;
  /** Without one, all are reset. */
  readonly name: string | undefined;
  readonly values: readonly string[];
}

declare module '@colonnade/sql' {
  interface AddedStatements {
    readonly alterDefault: AlterDefaultStatement;
  }
}

const kind = 'alterDefault';
const CURRENT = ['ROLESPEC_CURRENT_USER', 'ROLESPEC_CURRENT_ROLE'];

function settingOf(tree: Body<'VariableSetStmt'> | undefined): Pick<AlterDefaultStatement, 'name' | 'values'> {
  return { name: tree?.name?.toLowerCase(), values: settingValues(present(tree)) };
}

export const alterDefault: Descriptor<AlterDefaultStatement> = {
  read: {
    AlterDatabaseSetStmt: ({ dbname, setstmt }) => ({
      kind,
      tag: 'ALTER DATABASE',
      role: undefined,
      database: dbname,
      ...settingOf(setstmt),
    }),
    AlterRoleSetStmt({ role, database, setstmt }) {
      const setting = settingOf(setstmt);
      // A default role is a part of the role's own record.
      if (role && !database && setting.name === 'role' && setting.values.length > 0) return undefined;
      const named = role && { name: CURRENT.includes(role.roletype ?? '') ? undefined : roleName(role) };
      return { kind, tag: 'ALTER ROLE', role: named, database, ...setting };
    },
  },
  writes: true,
  run: alter,
};

async function alter(context: SettingContext & DefinitionContext, statement: AlterDefaultStatement): Promise<Result> {
  const { state, transaction } = context;
  const { tag, name, values } = statement;
  const role = statement.role && requireRole(context, statement.role.name ?? context.actor.name);
  const database = statement.database === undefined ? undefined : requireDatabase(state, statement.database);
  checkAllowed(context, role, database);
  if (values.length > 0 && (name === 'role' || name === 'session_authorization'))
    throw unsupported(`a default for "${name}" in this form`);
  if (name !== undefined) checkSetting(context, name, values);
  const matches = (other: string): boolean => name === undefined || name === other;
  // A role's one default schema also counts for statements that have no session.
  const schema = role && !database && name === 'search_path' && values.length === 1 ? values[0] : undefined;
  for (const old of state.parameterDefaults.values()) {
    if (old.role !== role?.id || old.database !== database?.id || !matches(old.name)) continue;
    if (!old.imposed || context.rights.admin) transaction.add([drop('parameterDefaults', old.id)]);
    else if (name !== undefined) throw limitRefused(name);
  }
  if (role && !database) {
    const defaultSchema = matches('search_path') ? schema : role.defaultSchema;
    // Only an admin chooses who owns what a user makes.
    if (name === 'role') requireAdmin(context, 'alter a user or role in this way');
    const defaultRole = matches('role') && context.rights.admin ? undefined : role.defaultRole;
    if (defaultSchema !== role.defaultSchema || defaultRole !== role.defaultRole)
      transaction.add([put('roles', { ...role, defaultSchema, defaultRole })]);
  }
  if (name !== undefined && values.length > 0 && schema === undefined) {
    const id = await context.newId();
    const imposed = (isLimit(name) && context.rights.admin) || undefined;
    transaction.add([put('parameterDefaults', { id, role: role?.id, database: database?.id, name, values, imposed })]);
  }
  return { tag };
}

function checkAllowed(context: DefinitionContext, role: Role | undefined, database: Database | undefined): void {
  if (role?.id === context.user.id) return;
  if (role && context.actor.createsRoles && !isPrivileged(context.authority, role)) return;
  if (role || !database) requireAdmin(context, 'alter a user or role in this way');
  else requireDatabaseControl(context, database);
}
