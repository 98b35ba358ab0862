import { ColonnadeError } from '@colonnade/protocol';
import { LRUCache } from 'lru-cache';
import type { Contact, NodeFiles } from '../../source.ts';
import { DiskStore } from './disk-store.ts';
import type { BucketOptions, S3Store } from './s3-store.ts';
import type { FileStore } from './store.ts';

export const DEFAULT_REGION = 'us-east-1';
export const QUIET_SECONDS = 30;

const asFolder = (url: string): string => url.replace(/\/?$/, '/');

/** The SDK is large, and is loaded only once a bucket is used. */
export async function openBucket(url: string, options: BucketOptions): Promise<S3Store> {
  // It warns that its later versions will not run on Node 20, and this one is bundled.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const { S3Store } = await import('./s3-store.ts');
  return new S3Store(asFolder(url), options);
}

/** A node's stores, whose connections are kept from one statement to the next. */
export class Stores {
  readonly #settings: NodeFiles;
  /** One that is pushed out may be in use, so it is left to close its sockets as they fall idle. */
  readonly #buckets = new LRUCache<string, Promise<S3Store>>({ max: 100 });

  constructor(settings: NodeFiles) {
    this.#settings = settings;
  }

  async open({ options, login, secrets }: Contact): Promise<FileStore> {
    const { url, endpoint, region = DEFAULT_REGION } = options;
    if (url === undefined) throw new ColonnadeError('HV00J', 'it needs the option "url"');
    if (url.startsWith('file://')) return DiskStore.open(asFolder(url), this.#settings.roots);
    const { user, password, connectTimeoutMs, readTimeoutMs } = login;
    const sessionToken = secrets?.session_token;
    const given =
      user && password
        ? { accessKeyId: user, secretAccessKey: password, ...(sessionToken && { sessionToken }) }
        : undefined;
    const keys: BucketOptions['keys'] = options.anonymous === 'true' ? 'none' : given;
    if (!keys && (user || password || sessionToken || !this.#settings.cloudCredentials)) {
      throw new ColonnadeError('08004', 'the user mapping needs both access_key_id and secret_access_key', {
        hint: "With neither, the machine's own credentials are used, if every node has the setting cloud_credentials.",
      });
    }
    const bucket = { endpoint, region, keys, connectTimeoutMs, readTimeoutMs };
    const key = JSON.stringify([url, bucket]);
    const store = this.#buckets.get(key) ?? openBucket(url, bucket);
    this.#buckets.set(key, store);
    return store;
  }

  async close(): Promise<void> {
    for (const store of [...this.#buckets.values()]) (await store).close();
  }
}
