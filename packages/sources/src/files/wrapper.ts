import type { Kernel } from '@colonnade/kernel';
import { loginOf } from '../login.ts';
import { httpUrl, oneOf, seconds } from '../options.ts';
import type { NodeFiles, Wrapper } from '../source.ts';
import type { ExportWork } from './export/commit.ts';
import { FileWriter } from './export/writer.ts';
import { type FileShare, TABLE_OPTIONS } from './file-table.ts';
import { NodeReading } from './node-reading.ts';
import { readShare } from './read-share.ts';
import { FileSource } from './source.ts';
import { QUIET_SECONDS, Stores } from './stores/open-store.ts';
import { isInside } from './stores/store.ts';

function isStoreUrl(url: string): boolean {
  const [, path] = /^(?:s3:\/\/[a-z0-9][\w.-]*(?:\/|$)|file:\/\/\/)(.*)$/is.exec(url) ?? [];
  return path !== undefined && /^(s3|file):/.test(url) && isInside(path);
}

interface FileServices {
  readonly node: NodeReading;
  readonly stores: Stores;
}

const services = new WeakMap<NodeFiles, FileServices>();

/** A node has one cache for all the wrappers that read files. This wrapper's connector closes it. */
export function fileServicesOf(kernel: Kernel, settings: NodeFiles): FileServices {
  const own = services.get(settings) ?? { node: new NodeReading(kernel, settings), stores: new Stores(settings) };
  services.set(settings, own);
  return own;
}

export const FILES_WRAPPER: Wrapper = {
  serverOptions: {
    url: (value) => (isStoreUrl(value) ? undefined : 's3://bucket/prefix or file:///folder, with no . or .. in it'),
    endpoint: httpUrl,
    region: (value) => (/^[a-z0-9][a-z0-9-]*$/i.test(value) ? undefined : 'the name of a region'),
    anonymous: oneOf('true', 'false'),
    connect_timeout: seconds,
    read_timeout: seconds,
  },
  tableOptions: TABLE_OPTIONS,
  mappingNames: { user: 'access_key_id', password: 'secret_access_key', secrets: ['session_token'] },
  hasSplits: true,
  infersColumns: true,
  hasNoLogin: ({ url, anonymous }) => !url?.startsWith('s3:') || anonymous === 'true',
  login: (options) =>
    loginOf(
      { read_timeout: String(QUIET_SECONDS), ...options },
      { port: 443, database: '', user: '', sslmode: 'verify-full' },
    ),
  locate: (_, local) => local,
  optionsFor: ({ name }) => ({ path: name }),
  connector(kernel, _, settings) {
    const { node, stores } = fileServicesOf(kernel, settings);
    return {
      open: async (visit) => new FileSource(node, await stores.open(visit), visit),
      readShare: async (contact, share, signal) =>
        readShare({ node, store: await stores.open(contact), signal }, share as FileShare),
      writeShare: (contact, work, signal) =>
        new FileWriter(node, () => stores.open(contact), work as ExportWork, signal),
      limitMemory: (bytes) => node.decoded.limitTo(bytes),
      close: async () => void (await Promise.all([node.close(), stores.close()])),
    };
  },
};
