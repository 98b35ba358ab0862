import { oidOf, PUBLIC_ROLE, type RowPolicy } from '@colonnade/catalog';
import { catalogTable, type SystemRow, type SystemTable } from '../statements/system-table.ts';
import { objectsOf, roleName } from '../system/postgres/objects.ts';
import { conditionText } from '../system/written-text.ts';

const LETTERS = { all: '*', select: 'r', insert: 'a', update: 'w', delete: 'd' };

const textOf = (query: RowPolicy['using']): SystemRow[string] => query && ((now) => conditionText(now, query));

export const POLICY_TABLES: readonly SystemTable[] = [
  catalogTable('pg_policy', (context) =>
    objectsOf(context).policies.map(({ id, name, on, command, restrictive, roles, using, check }) => ({
      ...{ oid: oidOf(id), polname: name, polrelid: on.oid, polcmd: LETTERS[command], polpermissive: !restrictive },
      polroles: roles.map((role) => (role === PUBLIC_ROLE ? 0 : oidOf(role))),
      polqual: textOf(using),
      polwithcheck: textOf(check),
    })),
  ),
  catalogTable('pg_policies', (context) =>
    objectsOf(context).policies.map(({ name, on, command, restrictive, roles, using, check }) => ({
      ...{ schemaname: on.namespace.name, tablename: on.name, policyname: name },
      permissive: restrictive ? 'RESTRICTIVE' : 'PERMISSIVE',
      roles: roles.flatMap((role) => (role === PUBLIC_ROLE ? 'public' : (roleName(context, role) ?? []))).sort(),
      cmd: command.toUpperCase(),
      qual: textOf(using),
      with_check: textOf(check),
    })),
  ),
];
