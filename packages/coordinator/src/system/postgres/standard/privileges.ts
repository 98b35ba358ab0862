// The tables of `information_schema` about roles and privileges.

import { isDeepStrictEqual } from 'node:util';
import { findRole, PUBLIC_ROLE, type Table } from '@colonnade/catalog';
import type { NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { type Access, accessToColumn, accessToRelation, accessToType, holdersOf } from '../access-lists.ts';
import { typesOf, typesWithRowsOf } from '../defined-types.ts';
import { objectsOf, roleName } from '../objects.ts';
import { membershipsOf } from '../tables/server.ts';
import { named, standardTables, yesOrNo } from './names.ts';

type Granted = SystemRow & { readonly privilege_type: string };

export function grantRows(context: NameContext, access: Access, object: SystemRow): Granted[] {
  return holdersOf(context, access).flatMap(({ role, grantor, privileges }) =>
    privileges.map(({ name, grantable }) => ({
      ...{
        grantor: roleName(context, grantor),
        grantee: role === PUBLIC_ROLE ? 'PUBLIC' : roleName(context, role),
      },
      ...{ ...object, privilege_type: name.toUpperCase(), is_grantable: yesOrNo(grantable || role === access.owner) },
    })),
  );
}

/** The second table leaves out what a user has only as everyone does. */
export function grantTables(kind: string, rows: (context: NameContext) => SystemRow[]): SystemTable[] {
  const isOwn = ({ rights, state }: NameContext, { grantor, grantee }: SystemRow): boolean =>
    grantee !== 'PUBLIC' || rights.actsAs(findRole(state, String(grantor))?.id ?? -1);
  return [
    catalogTable(`${kind}_privileges`, rows),
    catalogTable(`role_${kind}_grants`, (context) => rows(context).filter((row) => isOwn(context, row))),
  ];
}

const OF_COLUMNS = ['SELECT', 'INSERT', 'UPDATE', 'REFERENCES'];

const onTables = (context: NameContext): { table: Table; grants: Granted[] }[] =>
  standardTables(context).flatMap(({ table }) =>
    table
      ? { table, grants: grantRows(context, accessToRelation(context, table), named(context, 'table', table)) }
      : [],
  );

/** A privilege on a table is listed for each of its columns. */
function columnGrants(context: NameContext): SystemRow[] {
  return onTables(context).flatMap(({ table, grants }) => {
    const common = grants.filter((row) => OF_COLUMNS.includes(row.privilege_type));
    return table.columns.flatMap(({ id, name }) => {
      const own = grantRows(context, accessToColumn(context, table, id), named(context, 'table', table));
      const added = own.filter((row) => !common.some((other) => isDeepStrictEqual(row, other)));
      return [...common, ...added].map((row) => ({ ...row, column_name: name }));
    });
  });
}

export const STANDARD_PRIVILEGES: readonly SystemTable[] = [
  catalogTable('enabled_roles', (context) =>
    objectsOf(context)
      .roles.filter(({ id }) => context.rights.actsAs(id))
      .map(({ name }) => ({ role_name: name })),
  ),
  catalogTable('applicable_roles', (context) =>
    membershipsOf(context)
      .filter(({ member }) => context.rights.actsAs(member.id))
      .map(({ role, member }) => ({
        grantee: member.name,
        role_name: role.name,
        is_grantable: yesOrNo(member.adminOf?.includes(role.id)),
      })),
  ),
  ...grantTables('table', (context) =>
    onTables(context).flatMap(({ grants }) =>
      grants.map((row) => ({ ...row, with_hierarchy: yesOrNo(row.privilege_type === 'SELECT') })),
    ),
  ),
  ...grantTables('column', columnGrants),
  ...grantTables('usage', (context) =>
    [
      ...objectsOf(context).sequences.flatMap(({ sequence }) =>
        grantRows(context, accessToRelation(context, sequence), {
          ...named(context, 'object', sequence),
          object_type: 'SEQUENCE',
        }),
      ),
      ...typesOf(context)
        .filter(({ domain }) => domain)
        .flatMap((type) =>
          grantRows(context, accessToType(context, type), { ...named(context, 'object', type), object_type: 'DOMAIN' }),
        ),
    ].filter((row) => row.privilege_type === 'USAGE'),
  ),
  ...grantTables('udt', (context) =>
    typesWithRowsOf(context)
      .filter(({ type, domain }) => type.kind === 'row' && !domain)
      .flatMap((type) => grantRows(context, accessToType(context, type), named(context, 'udt', type)))
      .map((row) => ({ ...row, privilege_type: 'TYPE USAGE' })),
  ),
];
