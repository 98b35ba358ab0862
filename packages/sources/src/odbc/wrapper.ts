import { loginOf } from '../login.ts';
import { seconds, someText } from '../options.ts';
import type { Wrapper } from '../source.ts';
import { isDataSourceName } from './driver.ts';
import { Hosts } from './hosts.ts';
import { OdbcSource } from './source.ts';

/** Only the node's operator chooses a driver, which is code that the node runs, and what it is told. */
export const ODBC_WRAPPER: Wrapper = {
  serverOptions: {
    dsn: (value) => (isDataSourceName(value) ? undefined : "the name of a data source in the node's odbc.ini"),
    connect_timeout: seconds,
    read_timeout: seconds,
  },
  tableOptions: { schema_name: someText, table_name: someText },
  login: (options) => loginOf(options, { port: 0, database: options.dsn ?? '', user: '', sslmode: 'disable' }),
  locate: (options, local) => ({ schema: options.schema_name ?? local.schema, name: options.table_name ?? local.name }),
  optionsFor: ({ schema, name }) => ({ schema_name: schema, table_name: name }),
  connector(kernel) {
    const hosts = new Hosts();
    return { open: async (visit) => new OdbcSource(visit, kernel, hosts), close: () => hosts.close() };
  },
};
