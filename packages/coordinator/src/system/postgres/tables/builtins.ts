// The tables of `pg_catalog` about operators, casts, languages and extensions.
import { FIRST_ADMIN, oidOf } from '@colonnade/catalog';
import { builtinCasts, builtinOperators, builtinRows, builtinTypeName } from '@colonnade/sql';
import { EXTENSIONS } from '../../../definitions/extensions.ts';
import type { FactSources } from '../../../statements/features.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { visibleCollations } from '../collations.ts';
import { extensionNamed, extensionsOf } from '../extensions.ts';
import { DEFAULT_TABLESPACE_OID, LANGUAGES, PG_CATALOG_OID } from '../oids.ts';

const ADMIN = oidOf(FIRST_ADMIN);
/** They are parts of the server, and have no releases of their own. */
const VERSION = '1.0';

const owned = (prefix: string, rows: readonly SystemRow[]): SystemRow[] =>
  rows.map((row) => ({ ...row, [`${prefix}namespace`]: PG_CATALOG_OID, [`${prefix}owner`]: ADMIN }));

export const BUILTIN_TABLES: readonly SystemTable[] = [
  catalogTable('pg_operator', () => owned('opr', builtinOperators())),
  catalogTable('pg_cast', builtinCasts),
  catalogTable('pg_opclass', () => owned('opc', builtinRows('pg_opclass'))),
  catalogTable('pg_opfamily', () => owned('opf', builtinRows('pg_opfamily'))),
  catalogTable('pg_language', () =>
    Object.entries(LANGUAGES).map(([lanname, oid]) => ({
      oid,
      lanname,
      lanowner: ADMIN,
      lanpltrusted: lanname === 'sql',
    })),
  ),
  catalogTable('pg_extension', (context) =>
    extensionsOf(context).map(({ oid, name, namespace }) => ({
      oid,
      extname: name,
      extowner: ADMIN,
      extnamespace: namespace.oid,
      extversion: VERSION,
    })),
  ),
  catalogTable('pg_available_extensions', (context) =>
    EXTENSIONS.map((name) => ({
      name,
      default_version: VERSION,
      installed_version: extensionNamed(context, name) && VERSION,
    })),
  ),
  catalogTable('pg_available_extension_versions', (context) =>
    EXTENSIONS.map((name) => ({
      ...{ name, version: VERSION, installed: !!extensionNamed(context, name) },
      ...{ superuser: true, trusted: false, relocatable: false },
    })),
  ),
];

const visible = (rows: readonly { readonly oid: number }[]): [number, boolean][] => rows.map(({ oid }) => [oid, true]);

export const BUILTIN_FACTS: FactSources = {
  'operator visible': () => visible(builtinOperators()),
  'opclass visible': () => visible(builtinRows('pg_opclass')),
  'opfamily visible': () => visible(builtinRows('pg_opfamily')),
  'collation visible': visibleCollations,
  'regoperator name': () =>
    builtinOperators().map(({ oid, oprname, oprleft, oprright }) => [
      oid,
      `${oprname}(${oprleft === 0 ? 'NONE' : builtinTypeName(oprleft)},${builtinTypeName(oprright)})`,
    ]),
  'language name': () => Object.entries(LANGUAGES).map(([name, oid]) => [oid, name]),
  'tablespace name': () => [[DEFAULT_TABLESPACE_OID, 'pg_default']],
};
