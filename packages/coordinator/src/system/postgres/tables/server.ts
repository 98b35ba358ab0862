// The tables of `pg_catalog` about databases, schemas and roles.
import {
  allRoles,
  FIRST_ADMIN,
  isAsciiCollation,
  localeOfCollation,
  oidOf,
  type Role,
  roleWithId,
  SEQUENCE_PRIVILEGES,
  TABLE_PRIVILEGES,
  TIMESTAMPTZ,
  UTF8_ENCODING,
  type Value,
} from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import { parseValue } from '@colonnade/sql';
import { isDumping } from '../../../names/remembered.ts';
import type { NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { accessList, accessToDatabase, accessToSchema, isFirstPublic } from '../access-lists.ts';
import { knowsRole, objectsOf } from '../objects.ts';
import { DATABASE_OWNER, DEFAULT_TABLESPACE_OID, oidDeriver } from '../oids.ts';

const HIDDEN = '********';

/** An admin may do all that these allow, whatever they say. */
const createsDatabases = (role: Role): boolean => role.admin || role.createsDatabases === true;

const expiryOf = ({ validUntil }: Role): Value | undefined => validUntil && parseValue(validUntil, TIMESTAMPTZ, 'UTC');

function roleRow(role: Role): SystemRow {
  const { id, name, admin, login, replication = false, createsRoles = false, bypassesPolicies = false } = role;
  return {
    ...{
      oid: oidOf(id),
      rolname: name,
      rolsuper: admin,
      rolinherit: !role.noInherit,
      rolcreaterole: admin || createsRoles,
    },
    ...{ rolcreatedb: createsDatabases(role), rolcanlogin: login, rolreplication: replication },
    ...{ rolbypassrls: bypassesPolicies, rolconnlimit: role.connectionLimit ?? -1, rolvaliduntil: expiryOf(role) },
  };
}

function userRows(context: NameContext, passwd?: string): SystemRow[] {
  return objectsOf(context)
    .roles.filter(({ login }) => login)
    .map((role) => ({
      ...{ usename: role.name, usesysid: oidOf(role.id), usecreatedb: createsDatabases(role), usesuper: role.admin },
      ...{ userepl: role.replication ?? false, usebypassrls: role.bypassesPolicies ?? false },
      ...{ passwd, valuntil: expiryOf(role) },
    }));
}

export function membershipsOf(context: NameContext): { role: Role; member: Role }[] {
  const { state } = context;
  return allRoles(state)
    .filter(({ id }) => knowsRole(context, id))
    .flatMap((member) =>
      member.memberOf.flatMap((id) => roleWithId(state, id) ?? []).map((role) => ({ role, member })),
    );
}

/** One for each role that creates, schema and kind of object. Without a schema, the list has the owner's privileges too. */
export function defaultLists(context: NameContext): (SystemRow & { oid: number; defaclnamespace: number })[] {
  const { state, rights } = context;
  const grants = present(state.databases.get(context.database.id))
    .futureGrants.map((grant) => ({ ...grant, creator: grant.creator ?? FIRST_ADMIN }))
    .filter(
      ({ creator, schema }) =>
        state.roles.has(creator) && rights.actsAs(creator) && (schema === undefined || state.schemas.has(schema)),
    );
  const oidNamed = oidDeriver();
  return [...groupBy(grants, ({ creator, schema, on }) => `${creator} ${schema} ${on}`)].map(([key, own]) => {
    const { creator: owner, schema, on } = present(own[0]);
    const all = schema !== undefined ? [] : on ? SEQUENCE_PRIVILEGES : TABLE_PRIVILEGES;
    return {
      oid: oidNamed(key),
      defaclrole: oidOf(owner),
      defaclnamespace: schema === undefined ? 0 : oidOf(schema),
      defaclobjtype: on ? 'S' : 'r',
      defaclacl: accessList(context, { owner, all, grants: own, controls: true }),
    };
  });
}

export const SERVER_TABLES: readonly SystemTable[] = [
  catalogTable('pg_database', (context) =>
    objectsOf(context).databases.map((database) => {
      const { id, name, locked, collation, owner = FIRST_ADMIN } = database;
      const locale = isAsciiCollation(collation) ? 'C' : 'C.UTF-8';
      return {
        ...{ oid: oidOf(id), datname: name, datdba: oidOf(owner), encoding: UTF8_ENCODING },
        ...{
          datallowconn: !locked,
          datconnlimit: database.connectionLimit ?? -1,
          dattablespace: DEFAULT_TABLESPACE_OID,
        },
        ...{ datlocprovider: localeOfCollation(collation) ? 'i' : 'c', datcollate: locale, datctype: locale },
        daticulocale: localeOfCollation(collation),
        datacl: accessList(context, accessToDatabase(context, database)),
      };
    }),
  ),
  catalogTable('pg_tablespace', () => [
    { oid: DEFAULT_TABLESPACE_OID, spcname: 'pg_default', spcowner: oidOf(FIRST_ADMIN) },
  ]),
  catalogTable('pg_namespace', (context) =>
    objectsOf(context).namespaces.map(({ oid, name, owner, schema }) => ({
      oid,
      nspname: name,
      nspowner: schema && isFirstPublic(context, schema) ? DATABASE_OWNER.oid : oidOf(owner),
      nspacl: accessList(context, schema && accessToSchema(context, schema)),
    })),
  ),
  catalogTable('pg_roles', (context) => [
    ...objectsOf(context).roles.map((role) => ({ ...roleRow(role), rolpassword: HIDDEN })),
    ...(isDumping(context) ? [{ oid: DATABASE_OWNER.oid, rolname: DATABASE_OWNER.name }] : []),
  ]),
  catalogTable('pg_authid', (context) => objectsOf(context).roles.map(roleRow)),
  catalogTable('pg_user', (context) => userRows(context, HIDDEN)),
  catalogTable('pg_shadow', userRows),
  catalogTable('pg_group', (context) => {
    const members = groupBy(membershipsOf(context), ({ role }) => role.id);
    return objectsOf(context)
      .roles.filter(({ login }) => !login)
      .map(({ id, name }) => ({
        groname: name,
        grosysid: oidOf(id),
        grolist: (members.get(id) ?? []).map(({ member }) => oidOf(member.id)),
      }));
  }),
  catalogTable('pg_auth_members', (context) =>
    membershipsOf(context).map(({ role, member }) => ({
      roleid: oidOf(role.id),
      member: oidOf(member.id),
      grantor: oidOf(FIRST_ADMIN),
      admin_option: member.adminOf?.includes(role.id) ?? false,
    })),
  ),
  catalogTable('pg_default_acl', defaultLists),
];
