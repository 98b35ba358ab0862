import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readdirSync, rmSync, statSync } from 'node:fs';
import { type FileHandle, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const COMPLETE = '.arrow';
const PARTIAL = '.partial';

/** Large segments, a file each. A file has its final name only once it is whole and on disk. */
export class Files {
  readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
    for (const name of readdirSync(directory)) {
      if (name.endsWith(PARTIAL)) rmSync(join(directory, name));
    }
  }

  path(id: string): string {
    return join(this.directory, id + COMPLETE);
  }

  /** An I/O error is not taken for a missing file. */
  has(id: string): boolean {
    return statSync(this.path(id), { throwIfNoEntry: false }) !== undefined;
  }

  async ids(): Promise<string[]> {
    const names = existsSync(this.directory) ? await readdir(this.directory) : [];
    return names.flatMap((name) => (name.endsWith(COMPLETE) ? name.slice(0, -COMPLETE.length) : []));
  }

  async put(id: string, pieces: AsyncIterable<Uint8Array>): Promise<void> {
    makeDirectory(this.directory);
    const partial = join(this.directory, randomUUID() + PARTIAL);
    let unfinished = partial;
    try {
      await synced(partial, 'wx', (file) => writeFile(file, pieces));
      const isNew = !this.has(id);
      await rename(partial, this.path(id));
      // A name that may not survive a power cut must not pass for a stored segment.
      if (isNew) unfinished = this.path(id);
      await synced(this.directory, 'r');
    } catch (error) {
      await rm(unfinished, { force: true });
      throw error;
    }
  }

  async remove(ids: readonly string[]): Promise<void> {
    await Promise.all(ids.map((id) => rm(this.path(id), { force: true })));
  }
}

async function synced(path: string, flags: string, write?: (file: FileHandle) => Promise<void>): Promise<void> {
  const file = await open(path, flags, 0o600);
  try {
    await write?.(file);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** Like `mkdir -p`, but what it makes survives a power cut. */
export function makeDirectory(path: string): void {
  if (existsSync(path)) return;
  makeDirectory(dirname(path));
  mkdirSync(path, 0o700);
  syncPath(dirname(path));
}

export function syncPath(path: string): void {
  const file = openSync(path, 'r');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
