// Wrappers, servers, user mappings and foreign tables. No password is shown, not even sealed.
import {
  FIRST_ADMIN,
  type ForeignTable,
  hasServer,
  mappingFor,
  type Options,
  oidOf,
  PUBLIC_ROLE,
  type Server,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { mappingNamesOf, WRAPPERS } from '@colonnade/sources';
import { quoteIfNeeded } from '@colonnade/sql';
import type { NameContext } from '../../../session/contexts.ts';
import type { FactSources } from '../../../statements/features.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { usableServers } from '../../foreign-tables.ts';
import { type Extension, extensionNamed, extensionsOf } from '../extensions.ts';
import { objectsOf, type Relation, roleName } from '../objects.ts';
import { oidDeriver } from '../oids.ts';
import { optionList } from '../options.ts';

/** Each has the name and the OID of its extension. */
export const wrappersOf = (context: NameContext): Extension[] =>
  extensionsOf(context).filter(({ name }) => WRAPPERS.has(name));

type Mapping = { readonly oid: number; readonly server: Server; readonly role: number; readonly options: Options };

export function mappingsOf(context: NameContext): Mapping[] {
  const oidNamed = oidDeriver();
  return usableServers(context).flatMap((server) =>
    server.mappings
      .filter(({ role }) => role === PUBLIC_ROLE || context.state.roles.has(role))
      .filter((mapping) => context.rights.admin || mapping === mappingFor(server, context.actor.id))
      .map(
        ({ role, user }): Mapping => ({
          oid: oidNamed(`${server.id} ${role}`),
          server,
          role,
          options: user === undefined ? {} : { [mappingNamesOf(server.wrapper).user]: user },
        }),
      ),
  );
}

const foreignTablesOf = (context: NameContext): (Relation & { table: ForeignTable })[] =>
  objectsOf(context).tables.flatMap(({ table, ...rest }) => (hasServer(table) ? { ...rest, table } : []));

const mappingRow = ({ role, options }: Mapping): SystemRow => ({
  umuser: role === PUBLIC_ROLE ? 0 : oidOf(role),
  umoptions: optionList(options),
});

export const FOREIGN_DATA_TABLES: readonly SystemTable[] = [
  catalogTable('pg_foreign_data_wrapper', (context) =>
    wrappersOf(context).map(({ oid, name }) => ({ oid, fdwname: name, fdwowner: oidOf(FIRST_ADMIN) })),
  ),
  catalogTable('pg_foreign_server', (context) =>
    usableServers(context).map(({ id, name, owner = FIRST_ADMIN, wrapper, options }) => ({
      ...{ oid: oidOf(id), srvname: name, srvowner: oidOf(owner) },
      ...{ srvfdw: extensionNamed(context, wrapper)?.oid, srvoptions: optionList(options) },
    })),
  ),
  catalogTable('pg_user_mapping', (context) =>
    mappingsOf(context).map((mapping) => ({
      oid: mapping.oid,
      umserver: oidOf(mapping.server.id),
      ...mappingRow(mapping),
    })),
  ),
  catalogTable('pg_user_mappings', (context) =>
    mappingsOf(context).map((mapping) => ({
      ...{ umid: mapping.oid, srvid: oidOf(mapping.server.id), srvname: mapping.server.name },
      ...{ usename: roleName(context, mapping.role) ?? 'public', ...mappingRow(mapping) },
    })),
  ),
  catalogTable('pg_foreign_table', (context) =>
    foreignTablesOf(context).map(({ oid, table }) => ({
      ftrelid: oid,
      ftserver: oidOf(table.server),
      ftoptions: optionList(table.options),
    })),
  ),
];

export const FOREIGN_DATA_FACTS: FactSources = {
  'server name': (context) => usableServers(context).map(({ id, name }) => [oidOf(id), quoteIfNeeded(name)]),
  'wrapper name': (context) => wrappersOf(context).map(({ oid, name }) => [oid, name]),
};

const withOptions = (row: SystemRow, options: Options = {}): SystemRow[] =>
  Object.entries(options).map(([option_name, option_value]) => ({ ...row, option_name, option_value }));
const serverOf = ({ database }: NameContext, { name }: Server): SystemRow => ({
  foreign_server_catalog: database.name,
  foreign_server_name: name,
});
const wrapperOf = ({ database }: NameContext, name: string): SystemRow => ({
  foreign_data_wrapper_catalog: database.name,
  foreign_data_wrapper_name: name,
});
const userOf = (context: NameContext, { role, server }: Mapping): SystemRow => ({
  authorization_identifier: roleName(context, role) ?? 'PUBLIC',
  ...serverOf(context, server),
});
const tableOf = ({ database }: NameContext, { namespace, name }: Relation, prefix = 'foreign_table'): SystemRow => ({
  [`${prefix}_catalog`]: database.name,
  [`${prefix}_schema`]: namespace.name,
  [`${prefix}_name`]: name,
});

export const STANDARD_FOREIGN_TABLES: readonly SystemTable[] = [
  catalogTable('foreign_data_wrappers', (context) =>
    wrappersOf(context).map(({ name }) => ({
      ...wrapperOf(context, name),
      ...{ authorization_identifier: roleName(context, FIRST_ADMIN), foreign_data_wrapper_language: 'c' },
    })),
  ),
  catalogTable('foreign_servers', (context) =>
    usableServers(context).map((server) => ({
      ...{ ...serverOf(context, server), ...wrapperOf(context, server.wrapper) },
      authorization_identifier: roleName(context, server.owner ?? FIRST_ADMIN),
    })),
  ),
  catalogTable('foreign_server_options', (context) =>
    usableServers(context).flatMap((server) => withOptions(serverOf(context, server), server.options)),
  ),
  catalogTable('user_mappings', (context) => mappingsOf(context).map((mapping) => userOf(context, mapping))),
  catalogTable('user_mapping_options', (context) =>
    mappingsOf(context).flatMap((mapping) => withOptions(userOf(context, mapping), mapping.options)),
  ),
  catalogTable('foreign_tables', (context) =>
    foreignTablesOf(context).map((own) => ({
      ...tableOf(context, own),
      ...serverOf(context, present(context.state.servers.get(own.table.server))),
    })),
  ),
  catalogTable('foreign_table_options', (context) =>
    foreignTablesOf(context).flatMap((own) => withOptions(tableOf(context, own), own.table.options)),
  ),
  catalogTable('column_options', (context) =>
    foreignTablesOf(context).flatMap((own) =>
      own.columns.flatMap(({ id, name }) =>
        withOptions({ ...tableOf(context, own, 'table'), column_name: name }, own.table.columnOptions[id]),
      ),
    ),
  ),
];
