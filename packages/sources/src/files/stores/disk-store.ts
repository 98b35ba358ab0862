import { randomUUID } from 'node:crypto';
import { type BigIntStats, constants } from 'node:fs';
import { mkdir, open, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ColonnadeError, fileError } from '@colonnade/protocol';
import { type Bytes, changedFile, checkInside, type FileStore, type Listing, type StoredFile } from './store.ts';

const isMissing = (error: unknown): boolean => /^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '');
const isWithin = (path: string, folder: string): boolean => join(path, '/').startsWith(join(folder, '/'));
const versionOf = ({ size, mtimeNs, ctimeNs }: BigIntStats): string => `${size} ${mtimeNs} ${ctimeNs}`;

/** Where a path leads, or would if it were made. */
async function destinationOf(path: string): Promise<string> {
  return realpath(path).catch(async (error: unknown) => {
    if (!isMissing(error)) throw error;
    return join(await destinationOf(dirname(path)), path.slice(dirname(path).length));
  });
}

/** A folder on this machine. A link is followed only as long as it stays within it. */
export class DiskStore implements FileStore {
  readonly url: string;
  readonly identity: string;
  readonly #folder: string;

  private constructor(url: string, folder: string) {
    this.url = url;
    this.identity = folder;
    this.#folder = folder;
  }

  static async open(url: string, roots: readonly string[]): Promise<DiskStore> {
    const resolve = (path: string): Promise<string> =>
      destinationOf(join(path, '.').replace(/(.)\/$/, '$1')).catch((error) => Promise.reject(fileError(url, error)));
    const folder = await resolve(url.slice('file://'.length));
    const isUnder = (root: string): boolean => isWithin(folder, root);
    // A root that begins a resolved path has no link in it, and so need not be resolved.
    if (roots.some(isUnder) || (await Promise.all(roots.map(resolve))).some(isUnder)) return new DiskStore(url, folder);
    throw new ColonnadeError('42501', `${url} is not under a folder of the setting file_roots`, {
      hint: 'Every node needs the setting, and must see the same files there.',
    });
  }

  list(folder: string, deep: boolean, signal: AbortSignal): Promise<Listing | undefined> {
    return this.#doing(folder, 'read', async () => {
      signal.throwIfAborted();
      const real = await this.#resolve(folder);
      const entries = await readdir(real, { withFileTypes: true }).catch(unlessMissing);
      if (!entries) return undefined;
      const found = await Promise.all(
        entries.map(async (entry) => {
          const path = folder + entry.name;
          const at = entry.isSymbolicLink() ? await this.#resolve(path) : join(real, entry.name);
          return { path, status: await stat(at, { bigint: true }).catch(unlessMissing) };
        }),
      );
      const gone = found.find(({ path, status }) => !status && !/(^|\/)[._][^/]*$/.test(path));
      if (gone) throw changedFile(this, gone.path);
      const files = [found.flatMap(({ path, status }) => (status?.isFile() ? storedFile(path, status) : []))];
      const folders = found.flatMap(({ path, status }) => (status?.isDirectory() ? `${path}/` : []));
      if (!deep) return { files: files.flat(), folders };
      for (const inner of folders) {
        const listing = await this.list(inner, true, signal);
        if (!listing) throw changedFile(this, inner);
        files.push([...listing.files]);
      }
      return { files: files.flat(), folders: [] };
    });
  }

  find(path: string): Promise<StoredFile | undefined> {
    return this.#doing(path, 'read', async () => {
      const status = await stat(await this.#resolve(path), { bigint: true }).catch(unlessMissing);
      return status?.isFile() ? storedFile(path, status) : undefined;
    });
  }

  read({ path, version }: StoredFile, start: number, end: number, signal: AbortSignal): Promise<Buffer> {
    return this.#doing(path, 'read', async () => {
      signal.throwIfAborted();
      const handle = await open(await this.#resolve(path), constants.O_RDONLY | constants.O_NONBLOCK).catch(
        unlessMissing,
      );
      if (!handle) throw changedFile(this, path);
      try {
        const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(end - start), 0, end - start, start);
        // Afterwards, so that it also covers a write during the read, and a link that was put in the file's place.
        if (bytesRead === buffer.length && versionOf(await handle.stat({ bigint: true })) === version) return buffer;
        throw changedFile(this, path);
      } finally {
        await handle.close();
      }
    });
  }

  write(path: string, bytes: Bytes, _size: number, signal: AbortSignal): Promise<void> {
    return this.#doing(path, 'write', async () => {
      const to = await this.#resolve(path);
      const unfinished = join(dirname(to), `.${randomUUID()}`);
      await mkdir(dirname(to), { recursive: true });
      try {
        await writeFile(unfinished, bytes, { flag: 'wx', signal });
        await sync(unfinished);
        await this.#rename(unfinished, to);
      } finally {
        await rm(unfinished, { force: true });
      }
    });
  }

  move(from: string, to: string): Promise<void> {
    return this.#doing(to, 'write', async () => this.#rename(await this.#resolve(from), await this.#resolve(to)));
  }

  remove(path: string): Promise<void> {
    return this.#doing(path, 'write', async () => rm(await this.#resolve(path), { force: true, recursive: true }));
  }

  async #rename(from: string, to: string): Promise<void> {
    await mkdir(dirname(to), { recursive: true });
    await rename(from, to);
    for (let at = dirname(to); isWithin(at, this.#folder) && at !== '/'; at = dirname(at)) await sync(at);
  }

  async #resolve(path: string): Promise<string> {
    const real = await destinationOf(join(this.#folder, checkInside(path).replace(/\/$/, '')));
    if (isWithin(real, this.#folder)) return real;
    throw new ColonnadeError('42501', `${this.url}${path} leads out of the server's folder`);
  }

  #doing<T>(path: string, action: 'read' | 'write', work: () => Promise<T>): Promise<T> {
    return work().catch((error: unknown) => {
      throw error instanceof ColonnadeError ? error : fileError(this.url + path, error, action);
    });
  }
}

function storedFile(path: string, status: BigIntStats): StoredFile {
  return { path, size: Number(status.size), version: versionOf(status) };
}

function unlessMissing(error: unknown): undefined {
  if (!isMissing(error)) throw error;
}

async function sync(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}
