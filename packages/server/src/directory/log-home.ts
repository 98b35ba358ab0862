// Where this node knows the commit log to be, and the files that it keeps for that.
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { homeKindRecord, type Infer } from '@colonnade/catalog';
import { z } from 'zod';
import { ETCD_FILE } from './etcd-access.ts';
import { JsonFile, syncFolder } from './json-file.ts';
import { fileIn } from './node-directory.ts';

const homeSchema = z.object({
  generation: z.number(),
  /** Empty in generation 0. */
  copy: z.string(),
  kind: homeKindRecord,
  access: ETCD_FILE.format.schema.optional(),
});
export type Home = z.infer<typeof homeSchema>;
export const HOME_FILE = new JsonFile(1, homeSchema, { checksummed: true });

export function readHome(directory: string): Home {
  const [moved, first] = [fileIn(directory, 'home'), fileIn(directory, 'etcd')];
  if (existsSync(moved)) return HOME_FILE.read(moved);
  if (existsSync(first)) return { generation: 0, copy: '', kind: 'etcd', access: ETCD_FILE.read(first) };
  return { generation: 0, copy: '', kind: 'embedded' };
}

export function writeHome(directory: string, home: Infer<typeof homeSchema>): void {
  if (home.generation > 0) HOME_FILE.write(fileIn(directory, 'home'), home);
  else if (home.access) ETCD_FILE.write(fileIn(directory, 'etcd'), home.access);
}

/** Where a copy of the log waits for the commit that makes it this node's. */
export function stagedPath(directory: string, copy: string): string {
  return join(fileIn(directory, 'staged'), `${copy}.sqlite`);
}

/** `write` makes the file. Earlier copies go first, since their moves can no longer commit. */
export async function stage<T>(directory: string, copy: string, write: (path: string) => T | Promise<T>): Promise<T> {
  const folder = fileIn(directory, 'staged');
  mkdirSync(folder, { recursive: true });
  syncFolder(directory);
  removeStaged(directory, (name) => name < copy);
  const unfinished = join(folder, `${copy}-unfinished.sqlite`);
  const written = await write(unfinished);
  renameSync(unfinished, stagedPath(directory, copy));
  syncFolder(folder);
  return written;
}

/** Makes the files those of the home that has been written. It can be cut short and repeated. */
export function moveIn(directory: string, { generation, copy, kind }: Home): void {
  if (generation === 0) return;
  const [log, staged] = [fileIn(directory, 'log'), stagedPath(directory, copy)];
  if (existsSync(kind === 'embedded' ? staged : log)) {
    for (const path of [fileIn(directory, 'mark'), `${log}-wal`, `${log}-shm`, log]) rmSync(path, { force: true });
    if (kind === 'embedded') renameSync(staged, log);
    syncFolder(directory);
  }
  rmSync(fileIn(directory, 'etcd'), { force: true });
  removeStaged(directory, (name) => name < copy || name.startsWith(copy));
}

function removeStaged(directory: string, isOutdated: (name: string) => boolean): void {
  const folder = fileIn(directory, 'staged');
  for (const name of existsSync(folder) ? readdirSync(folder).filter(isOutdated) : []) rmSync(join(folder, name));
}
