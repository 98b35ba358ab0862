import { addAbortSignal, Readable } from 'node:stream';
import {
  CopyObjectCommand,
  DeleteObjectCommand,
  GetObjectCommand,
  HeadObjectCommand,
  ListObjectsV2Command,
  S3Client,
  type S3ClientConfig,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import { ColonnadeError, present } from '@colonnade/protocol';
import pMap from 'p-map';
import { cutShort, request, statusOf } from './s3-requests.ts';
import {
  type Bytes,
  changedFile,
  checkInside,
  type FileStore,
  isFolder,
  type Listing,
  REQUESTS,
  type StoredFile,
} from './store.ts';

/** S3 takes at most 10,000 parts, of at least 5 MB. The margin is for a size that was only about right. */
const MOST_PARTS = 5000;
const LEAST_PART_BYTES = 8 * 2 ** 20;

export interface BucketOptions {
  readonly endpoint: string | undefined;
  readonly region: string;
  /** Without them, the SDK looks for the machine's own. With `none`, requests are not signed. */
  readonly keys: { accessKeyId: string; secretAccessKey: string; sessionToken?: string } | 'none' | undefined;
  readonly connectTimeoutMs: number;
  readonly readTimeoutMs: number;
}

/** A prefix in a bucket. */
export class S3Store implements FileStore {
  readonly url: string;
  readonly identity: string;
  readonly #client: S3Client;
  readonly #bucket: string;
  readonly #prefix: string;
  readonly #quietMs: number;

  constructor(url: string, { endpoint, region, keys, connectTimeoutMs, readTimeoutMs }: BucketOptions) {
    const [bucket = '', ...prefix] = url.slice('s3://'.length).split('/');
    this.url = url;
    this.identity = JSON.stringify([url, endpoint, region, keys === 'none' ? '' : keys?.accessKeyId]);
    this.#bucket = bucket;
    this.#prefix = prefix.join('/');
    this.#quietMs = readTimeoutMs;
    // A request that waited for a socket would seem to hang.
    const agent = { keepAlive: true, maxSockets: Number.POSITIVE_INFINITY };
    this.#client = new S3Client({
      region,
      ...(endpoint ? { endpoint, forcePathStyle: true } : { followRegionRedirects: true }),
      ...(keys === 'none' ? unsigned() : keys && { credentials: { ...keys } }),
      // The machine's configuration could name another endpoint, or the mode that asks a metadata service.
      ignoreConfiguredEndpointUrls: true,
      defaultsMode: 'standard',
      retryMode: 'standard',
      maxAttempts: 5,
      // Many servers besides Amazon's refuse the newer checksums.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
      requestHandler: { connectionTimeout: connectTimeoutMs, httpAgent: agent, httpsAgent: agent },
    });
  }

  async list(folder: string, deep: boolean, signal: AbortSignal): Promise<Listing | undefined> {
    const { Bucket, Key: Prefix } = this.#object(folder);
    const pathOf = (key: string | undefined): string => present(key).slice(this.#prefix.length);
    const [files, folders] = [[] as StoredFile[], [] as string[]];
    let [token, exists] = [undefined as string | undefined, Prefix === ''];
    do {
      const input = { Bucket, Prefix, ContinuationToken: token, ...(!deep && { Delimiter: '/' }) };
      const page = await this.#request(folder, signal, async (abortSignal) => {
        const reply = await this.#client.send(new ListObjectsV2Command(input), { abortSignal });
        const next = reply.NextContinuationToken;
        if (reply.IsTruncated === undefined || (reply.IsTruncated && (!next || next === token))) throw cutShort();
        return reply;
      });
      for (const { Key, Size = 0, ETag } of page.Contents ?? []) {
        exists = true;
        if (!isFolder(pathOf(Key))) files.push({ path: pathOf(Key), size: Size, version: bare(ETag) });
      }
      for (const inner of page.CommonPrefixes ?? []) folders.push(pathOf(inner.Prefix));
      token = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (token);
    return exists || folders.length > 0 ? { files, folders: [...new Set(folders)] } : undefined;
  }

  find(path: string, signal: AbortSignal): Promise<StoredFile | undefined> {
    return this.#request(path, signal, (abortSignal) =>
      this.#client.send(new HeadObjectCommand(this.#object(path)), { abortSignal }).then(
        ({ ContentLength = 0, ETag }) => ({ path, size: ContentLength, version: bare(ETag) }),
        (error: unknown) => (statusOf(error) === 404 ? undefined : Promise.reject(error)),
      ),
    );
  }

  read({ path, size, version }: StoredFile, start: number, end: number, signal: AbortSignal): Promise<Buffer> {
    const input = { ...this.#object(path), Range: `bytes=${start}-${end - 1}`, IfMatch: `"${version}"` };
    return this.#request(path, signal, async (abortSignal, heard) => {
      const reply = await this.#client.send(new GetObjectCommand(input), { abortSignal }).catch((error: unknown) => {
        throw [404, 412, 416].includes(statusOf(error) ?? 0) ? changedFile(this, path) : error;
      });
      const body = addAbortSignal(abortSignal, reply.Body as Readable).on('error', () => {});
      // Not every server heeds If-Match, or Range.
      if (bare(reply.ETag) !== version) throw changedFile(this, path);
      if (!(reply.ContentRange ?? `bytes 0-${size - 1}/`).startsWith(`bytes ${start}-${end - 1}/`))
        throw new ColonnadeError('HV000', 'it has not sent the range of bytes that it was asked for');
      const chunks: Buffer[] = [];
      for await (const chunk of body) {
        heard();
        chunks.push(chunk);
      }
      const bytes = Buffer.concat(chunks);
      if (bytes.length !== end - start) throw cutShort();
      return bytes;
    });
  }

  async write(path: string, bytes: Bytes, size: number, signal: AbortSignal): Promise<void> {
    const partSize = Math.max(LEAST_PART_BYTES, Math.ceil(size / MOST_PARTS));
    let failure: { cause: unknown } | undefined;
    await request(this.url + path, { quietMs: this.#quietMs, repeats: false }, signal, (abortSignal, heard) => {
      const Body = Readable.from(bytes, { objectMode: false }).once('error', (cause) => {
        failure = { cause };
      });
      const upload = new Upload({ client: this.#client, params: { ...this.#object(path), Body }, partSize });
      abortSignal.addEventListener('abort', () => void upload.abort());
      upload.on('httpUploadProgress', heard);
      return upload.done();
    }).catch((error: unknown) => Promise.reject(failure?.cause ?? error));
  }

  async move(from: string, to: string, signal: AbortSignal): Promise<void> {
    const CopySource = `${this.#bucket}/${this.#object(from).Key}`.split('/').map(encodeURIComponent).join('/');
    const input = { ...this.#object(to), CopySource };
    await this.#request(to, signal, (abortSignal) => this.#client.send(new CopyObjectCommand(input), { abortSignal }));
    await this.remove(from, signal);
  }

  async remove(path: string, signal: AbortSignal): Promise<void> {
    const files = isFolder(path) ? ((await this.list(path, true, signal))?.files ?? []) : [{ path }];
    const removeOne = (file: { path: string }): Promise<unknown> =>
      this.#request(file.path, signal, (abortSignal) =>
        this.#client.send(new DeleteObjectCommand(this.#object(file.path)), { abortSignal }),
      );
    await pMap(files, removeOne, { concurrency: REQUESTS });
  }

  close(): void {
    this.#client.destroy();
  }

  #object(path: string): { Bucket: string; Key: string } {
    return { Bucket: this.#bucket, Key: this.#prefix + checkInside(path) };
  }

  #request<T>(
    path: string,
    signal: AbortSignal,
    work: (signal: AbortSignal, heard: () => void) => Promise<T>,
  ): Promise<T> {
    return request(this.url + path, { quietMs: this.#quietMs, repeats: true }, signal, work);
  }
}

/** The SDK wants credentials even so, and would look for the machine's. */
const unsigned = (): Pick<S3ClientConfig, 'credentials' | 'signer'> => ({
  credentials: { accessKeyId: '', secretAccessKey: '' },
  signer: { sign: async (request) => request },
});

/** Some servers leave the quotes off in a listing. */
function bare(tag: string | undefined): string {
  if (tag) return tag.replaceAll('"', '');
  throw new ColonnadeError('HV000', 'it gives no ETag, so a change to a file could not be noticed');
}
