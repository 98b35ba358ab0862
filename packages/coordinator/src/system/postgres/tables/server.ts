// The tables of `pg_catalog` about databases, schemas and roles.
import {
  BOOLEAN,
  FIRST_ADMIN,
  INTEGER,
  isAsciiCollation,
  localeOfCollation,
  NAME,
  OID,
  ONE_CHAR,
  oidOf,
  TEXT,
  TIMESTAMPTZ,
  UTF8_ENCODING,
} from '@colonnade/catalog';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { objectsOf } from '../objects.ts';
import { DEFAULT_TABLESPACE_OID } from '../oids.ts';
import { accessList } from '../privileges.ts';
import { NO, NO_TEXTS, TEXTS, YES } from './columns.ts';

const ADMIN = always(OID, oidOf(FIRST_ADMIN));
const TABLESPACE = always(OID, DEFAULT_TABLESPACE_OID);
const NO_LIMIT = always(INTEGER, -1);
const FOREVER = always(TIMESTAMPTZ, null);

export const SERVER_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_database',
    {
      oid: OID,
      datname: NAME,
      datdba: OID,
      encoding: always(INTEGER, UTF8_ENCODING),
      datlocprovider: ONE_CHAR,
      datistemplate: NO,
      datallowconn: BOOLEAN,
      datconnlimit: NO_LIMIT,
      dattablespace: TABLESPACE,
      datcollate: TEXT,
      datctype: TEXT,
      daticulocale: TEXT,
      datacl: NO_TEXTS,
    },
    (context) =>
      objectsOf(context).databases.map(({ id, name, locked, collation, owner = FIRST_ADMIN }) => ({
        datdba: oidOf(owner),
        oid: oidOf(id),
        datname: name,
        datallowconn: !locked,
        datlocprovider: localeOfCollation(collation) ? 'i' : 'c',
        datcollate: isAsciiCollation(collation) ? 'C' : 'C.UTF-8',
        datctype: isAsciiCollation(collation) ? 'C' : 'C.UTF-8',
        daticulocale: localeOfCollation(collation),
      })),
  ),
  systemTable(
    'pg_tablespace',
    { oid: TABLESPACE, spcname: NAME, spcowner: ADMIN, spcacl: NO_TEXTS, spcoptions: NO_TEXTS },
    () => [{ spcname: 'pg_default' }],
  ),
  systemTable('pg_namespace', { oid: OID, nspname: NAME, nspowner: OID, nspacl: TEXTS }, (context) =>
    objectsOf(context).namespaces.map(({ oid, name, owner, schema }) => ({
      oid,
      nspname: name,
      nspowner: oidOf(owner),
      nspacl: accessList(context, schema),
    })),
  ),
  systemTable(
    'pg_roles',
    {
      rolname: NAME,
      rolsuper: BOOLEAN,
      rolinherit: YES,
      rolcreaterole: BOOLEAN,
      rolcreatedb: BOOLEAN,
      rolcanlogin: BOOLEAN,
      rolreplication: BOOLEAN,
      rolconnlimit: NO_LIMIT,
      rolvaliduntil: FOREVER,
      rolbypassrls: NO,
      rolconfig: NO_TEXTS,
      oid: OID,
    },
    (context) =>
      objectsOf(context).roles.map(({ id, name, admin, login, replication = false }) => ({
        rolreplication: replication,
        rolname: name,
        rolsuper: admin,
        rolcreaterole: admin,
        rolcreatedb: admin,
        rolcanlogin: login,
        oid: oidOf(id),
      })),
  ),
  systemTable(
    'pg_user',
    {
      usename: NAME,
      usesysid: OID,
      usecreatedb: BOOLEAN,
      usesuper: BOOLEAN,
      userepl: BOOLEAN,
      usebypassrls: NO,
      valuntil: FOREVER,
      useconfig: NO_TEXTS,
    },
    (context) =>
      objectsOf(context)
        .roles.filter(({ login }) => login)
        .map(({ id, name, admin, replication = false }) => ({
          userepl: replication,
          usename: name,
          usesysid: oidOf(id),
          usecreatedb: admin,
          usesuper: admin,
        })),
  ),
  systemTable('pg_auth_members', { roleid: OID, member: OID, admin_option: NO }, ({ state, rights }) =>
    [...state.roles.values()]
      .filter(({ id }) => rights.actsAs(id))
      .flatMap(({ id, memberOf }) =>
        memberOf.filter((role) => state.roles.has(role)).map((role) => ({ roleid: oidOf(role), member: oidOf(id) })),
      ),
  ),
];
