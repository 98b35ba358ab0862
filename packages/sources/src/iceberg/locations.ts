// From the locations in a table's metadata to the files of its server.
import { buffer } from 'node:stream/consumers';
import { ColonnadeError } from '@colonnade/protocol';
import { bytesOf, checkInside, type FileStore, type StoredFile } from '../files/stores/store.ts';

export const MOST_METADATA_BYTES = 2 ** 28;

/** Writers spell the same scheme in several ways. None of them escapes a path. */
export function pathIn({ url }: FileStore, location: string): string {
  const uniform = location.replace(/^s3[an]:/, 's3:').replace(/^(file:(\/\/)?)?\//, 'file:///');
  if (uniform.startsWith(url)) return checkInside(uniform.slice(url.length));
  throw new ColonnadeError('42501', `the table has the file ${location}, which is not under the server's url`);
}

export async function requireFile(store: FileStore, path: string, signal: AbortSignal): Promise<StoredFile> {
  const file = await store.find(path, signal);
  if (file) return file;
  throw new ColonnadeError('58P01', `${store.url}${path} does not exist`);
}

export async function readMetadataFile(store: FileStore, path: string, signal: AbortSignal): Promise<Buffer> {
  const file = await requireFile(store, path, signal);
  if (file.size > MOST_METADATA_BYTES) throw new ColonnadeError('54000', `${store.url}${path} is larger than 256 MB`);
  return buffer(bytesOf(store, file, signal));
}
