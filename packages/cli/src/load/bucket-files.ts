import { bytesOf, Listings, type OpenFiles } from '@colonnade/sources';
import { bucketAt } from '../target/bucket.ts';

const NEVER = new AbortController().signal;

/** The files that an `s3://` path stands for. Each is fetched when it is opened. */
export async function filesInBucket(files: OpenFiles, url: string): Promise<string[]> {
  const [, , bucket, ...names] = url.split('/');
  const store = await bucketAt(`s3://${bucket}`);
  const key = names.join('/');
  const isFolder = key === '' || key.endsWith('/');
  const path = isFolder || (await store.find(key, NEVER)) ? key : `${key}/`;
  return (await new Listings(store).filesOf({ path }, undefined, NEVER)).map((file) => {
    files.provide(store.url + file.path, () => bytesOf(store, file, NEVER));
    return store.url + file.path;
  });
}
