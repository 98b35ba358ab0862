import { LRUCache } from 'lru-cache';
import { isInside } from '../files/stores/store.ts';
import { FILES_WRAPPER, fileServicesOf } from '../files/wrapper.ts';
import { httpUrl, someText } from '../options.ts';
import type { Contact, Wrapper } from '../source.ts';
import type { Manifests } from './manifests.ts';
import { type IcebergShare, readShare } from './read-share.ts';
import { RestCatalog } from './rest-catalog.ts';
import { IcebergSource } from './source.ts';

/** A catalog is asked for its configuration again after this long. */
const CATALOG_MS = 300_000;

export const ICEBERG_WRAPPER: Wrapper = {
  serverOptions: {
    ...FILES_WRAPPER.serverOptions,
    catalog: httpUrl,
    warehouse: someText,
    token_endpoint: httpUrl,
    scope: someText,
  },
  tableOptions: {
    namespace: someText,
    table_name: someText,
    metadata: (value) =>
      value && isInside(value) ? undefined : "a file's path within the server's url, with no . or ..",
    snapshot_id: (value) => (/^(0|-?[1-9]\d{0,18})$/.test(value) ? undefined : 'a whole number'),
    ref: someText,
  },
  mappingNames: {
    user: 'access_key_id',
    password: 'secret_access_key',
    secrets: ['session_token', 'token', 'credential'],
  },
  hasSplits: true,
  infersColumns: true,
  hasNoLogin: (options) => FILES_WRAPPER.hasNoLogin?.(options) ?? false,
  login: FILES_WRAPPER.login,
  locate: (options, local) => ({ schema: options.namespace ?? local.schema, name: options.table_name ?? local.name }),
  optionsFor: ({ schema, name }) => ({ namespace: schema, table_name: name }),
  connector(kernel, _, settings) {
    const { node, stores } = fileServicesOf(kernel, settings);
    const catalogs = new LRUCache<string, RestCatalog>({ max: 100, ttl: CATALOG_MS });
    const catalogOf = ({ options, login, secrets }: Contact): RestCatalog => {
      const key = JSON.stringify([options, secrets]);
      if (!catalogs.has(key)) catalogs.set(key, new RestCatalog({ options, login, secrets }));
      return catalogs.get(key) as RestCatalog;
    };
    let manifests: Promise<Manifests> | undefined;
    return {
      async open(visit) {
        // Avro's library is loaded only once it is needed.
        manifests ??= import('./manifests.ts').then(({ Manifests }) => new Manifests());
        const [store, known] = [await stores.open(visit), await manifests];
        return new IcebergSource(visit, store, known, visit.options.catalog ? catalogOf(visit) : undefined);
      },
      readShare: async (contact, share, signal) =>
        readShare({ node, store: await stores.open(contact), signal }, share as IcebergShare),
      close() {},
    };
  },
};
