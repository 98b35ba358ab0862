import { isLoopback } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import { loginOf } from '../login.ts';
import { oneOf, SERVER_OPTIONS, someText } from '../options.ts';
import type { Wrapper } from '../source.ts';
import { ClickHouseHttp } from './http.ts';
import { PROFILE_QUERY, type ProfileRow, profileOf } from './profile.ts';
import { ClickHouseSource, type KnownSizes } from './source.ts';

export const CLICKHOUSE_WRAPPER: Wrapper = {
  serverOptions: { ...SERVER_OPTIONS, sslmode: oneOf('disable', 'require', 'verify-ca', 'verify-full') },
  tableOptions: { database: someText, table_name: someText },
  login(options) {
    // Each request carries the password itself, so by default that leaves this machine only for a proven server.
    const exposed = !!options.password && !isLoopback(options.host ?? 'localhost');
    const sslmode = exposed ? 'verify-full' : 'disable';
    const port = (options.sslmode ?? sslmode) === 'disable' ? 8123 : 8443;
    return loginOf(options, { port, sslmode, database: 'default', user: 'default' });
  },
  locate: (options, local, login) => ({
    schema: options.database ?? login.database,
    name: options.table_name ?? local.name,
  }),
  optionsFor: ({ schema, name }) => ({ database: schema, table_name: name }),
  connector(kernel) {
    // One that is pushed out may be in use, so it is left to close its sockets as they fall idle.
    const clients = new LRUCache<string, ClickHouseHttp>({ max: 100 });
    // A table's size decides no answer, so it is not asked for in each statement, as its columns are.
    const sizes: KnownSizes = new LRUCache({ max: 1000, ttl: 10_000 });
    return {
      async open(visit, signal) {
        const key = JSON.stringify(visit.login);
        const http = clients.get(key) ?? new ClickHouseHttp(visit.login);
        clients.set(key, http);
        const [row] = await http.rows<ProfileRow>({ sql: PROFILE_QUERY }, signal);
        return new ClickHouseSource(http, profileOf(row), visit, kernel, sizes);
      },
      close() {
        for (const http of clients.values()) http.close();
      },
    };
  },
};
