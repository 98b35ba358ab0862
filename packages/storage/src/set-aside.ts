import { existsSync } from 'node:fs';
import { link, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { Blobs } from './blobs.ts';
import { Files, makeDirectory, syncPath } from './files.ts';

/** Where segments are: the store itself, or what it has set aside. */
export interface Shelf {
  readonly blobs: Blobs;
  readonly files: Files;
}

/** Segments that no log lists, kept for a while in case one should. Its folder is made when there are some. */
export class SetAside {
  private readonly directory: string;
  private readonly store: Shelf;
  private opened: Shelf | undefined;

  constructor(directory: string, store: Shelf) {
    this.directory = directory;
    this.store = store;
  }

  /** The caller then removes them from the store. */
  async keep(ids: readonly string[]): Promise<void> {
    await copy(ids, this.store, this.shelf);
  }

  /** Gives the ids of those that it had. */
  async bringBack(ids: readonly string[]): Promise<string[]> {
    if (ids.length === 0 || !existsSync(this.directory)) return [];
    const { blobs, files } = this.shelf;
    const kept = new Set([...blobs.ids(), ...(await files.ids())]);
    const found = ids.filter((id) => kept.has(id));
    await copy(found, this.shelf, this.store);
    return found;
  }

  /** Deletes what was set aside before a time. */
  async expire(time: number): Promise<void> {
    if (!existsSync(this.directory)) return;
    const { blobs, files } = this.shelf;
    for (const id of await files.ids()) if ((await stat(files.path(id))).mtimeMs < time) await files.remove([id]);
    await blobs.remove(blobs.writtenBefore(time));
  }

  flush(): void {
    this.opened?.blobs.flush();
  }

  close(): void {
    this.opened?.blobs.close();
  }

  private get shelf(): Shelf {
    makeDirectory(this.directory);
    this.opened ??= { blobs: new Blobs(join(this.directory, 'store.sqlite')), files: new Files(this.directory) };
    return this.opened;
  }
}

/** A file is linked, which takes no room. */
async function copy(ids: readonly string[], from: Shelf, to: Shelf): Promise<void> {
  const small = ids.flatMap((id) => {
    const bytes = from.blobs.get(id);
    return bytes ? [to.blobs.put(id, bytes)] : [];
  });
  await Promise.all(small);
  const large = ids.filter((id) => from.files.has(id) && !to.files.has(id));
  if (large.length === 0) return;
  makeDirectory(to.files.directory);
  for (const id of large) {
    await link(from.files.path(id), to.files.path(id));
    await utimes(to.files.path(id), new Date(), new Date());
  }
  syncPath(to.files.directory);
}
