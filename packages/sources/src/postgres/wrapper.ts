import { ColonnadeConnector } from '../colonnade/connector.ts';
import { SERVER_OPTIONS, someText } from '../options.ts';
import type { Wrapper } from '../source.ts';
import type { Share } from '../splits.ts';
import { postgresLogin } from './connection-string.ts';
import { PostgresPool } from './pool.ts';
import { Snapshots } from './snapshots.ts';
import { PostgresSource } from './source.ts';
import { type PagedTable, type PageRange, readPages } from './splits.ts';

export const POSTGRES_WRAPPER: Wrapper = {
  serverOptions: {
    ...SERVER_OPTIONS,
    split_size: (value) => (/^([1-9]\d{0,14}|off)$/.test(value) ? undefined : 'a number of bytes, or off'),
  },
  tableOptions: { schema_name: someText, table_name: someText },
  login: postgresLogin,
  locate: (options, local) => ({ schema: options.schema_name ?? local.schema, name: options.table_name ?? local.name }),
  optionsFor: ({ schema, name }) => ({ schema_name: schema, table_name: name }),
  connector(kernel, clients) {
    const pool = new PostgresPool();
    const snapshots = new Snapshots(pool);
    const colonnade = new ColonnadeConnector(kernel, clients);
    return {
      // The first connection tells whether the server is Colonnade, which is then asked over gRPC.
      async open(visit, signal) {
        if (colonnade.serves(visit.login)) return colonnade.open(visit);
        const connection = await pool.take(visit.login, signal);
        pool.give(visit.login, connection);
        const { isColonnade, isPooled = false } = connection;
        return isColonnade ? colonnade.open(visit) : new PostgresSource(pool, snapshots, visit, isPooled);
      },
      readShare: ({ login }, share, signal) =>
        readPages({ pool, snapshots }, login, share as Share<PagedTable, PageRange>, signal),
      close: () => pool.close(),
    };
  },
};
