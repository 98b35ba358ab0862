// A folder of files, in a bucket or on disk. Paths are relative to it, and that of a folder is empty or ends in a slash.
import { ColonnadeError } from '@colonnade/protocol';

export interface StoredFile {
  readonly path: string;
  readonly size: number;
  /** Differs whenever the bytes may. */
  readonly version: string;
}

export interface Listing {
  readonly files: readonly StoredFile[];
  readonly folders: readonly string[];
}

export interface FileStore {
  /** Ends in a slash. */
  readonly url: string;
  /** The same for stores that show the same files to the same reader. */
  readonly identity: string;
  /** With `deep`, all the files below it and no folders. Undefined if there is no such folder. */
  list(folder: string, deep: boolean, signal: AbortSignal): Promise<Listing | undefined>;
  find(path: string, signal: AbortSignal): Promise<StoredFile | undefined>;
  /** Fails unless the file still has that version. */
  read(file: StoredFile, start: number, end: number, signal: AbortSignal): Promise<Buffer>;
  /** Durable once it resolves. Until then there is no such file. `size` need only be about right. */
  write(path: string, bytes: Bytes, size: number, signal: AbortSignal): Promise<void>;
  move(from: string, to: string, signal: AbortSignal): Promise<void>;
  /** A path that ends in a slash takes all that is below it. */
  remove(path: string, signal: AbortSignal): Promise<void>;
}

export type Bytes = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** The most that one request asks for. */
export const RANGE_BYTES = 8 * 2 ** 20;
/** How many requests one piece of work has under way. */
export const REQUESTS = 16;

export function isInside(path: string): boolean {
  const names = path.split('/');
  return !path.includes('\0') && names.every((name, at) => (name ? !/^\.\.?$/.test(name) : at === names.length - 1));
}

export function checkInside(path: string): string {
  if (isInside(path)) return path;
  throw new ColonnadeError('42501', `the path "${path}" could lead out of the server's folder`);
}

export const isFolder = (path: string): boolean => path === '' || path.endsWith('/');

export function changedFile(store: Pick<FileStore, 'url'>, path: string): ColonnadeError {
  return new ColonnadeError('40001', `${store.url}${path} has changed or vanished since it was listed`, {
    hint: 'Run the statement again.',
  });
}

export async function* bytesOf(store: FileStore, file: StoredFile, signal: AbortSignal): AsyncGenerator<Buffer> {
  for (let start = 0; start < file.size; start += RANGE_BYTES)
    yield await store.read(file, start, Math.min(start + RANGE_BYTES, file.size), signal);
}
