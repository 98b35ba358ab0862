// A file in the machine's memory. It outlasts a process, and no copy of a disk or of a directory puts it back.
import { hash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MarkFile } from '@colonnade/log';
import type { NodeDirectory } from './node-directory.ts';

const LINK = '.directory';

/** Without one, a leader that starts compares logs with every other data node. */
export function openMemoryMark(directory: NodeDirectory): MarkFile | undefined {
  const path = memoryPathOf(directory, 'log');
  return path === undefined ? undefined : new MarkFile(path);
}

export function memoryPathOf({ path, identity }: NodeDirectory, purpose: 'log' | 'etcd'): string | undefined {
  const user = process.getuid?.();
  const folder = `/dev/shm/colonnade-${user}`;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const status = lstatSync(folder);
    if (!status.isDirectory() || status.uid !== user || (status.mode & 0o077) !== 0) return undefined;
    forgetDeleted(folder);
    const mark = join(folder, hash('sha256', `${identity.cluster} ${purpose} ${realpathSync(path)}`).slice(0, 32));
    if (!existsSync(mark + LINK)) symlinkSync(realpathSync(path), mark + LINK);
    return mark;
  } catch {
    return undefined;
  }
}

function forgetDeleted(folder: string): void {
  const links = readdirSync(folder).flatMap((name) => (name.endsWith(LINK) ? join(folder, name) : []));
  for (const link of links.filter((some) => !existsSync(some)))
    for (const file of [link.slice(0, -LINK.length), link]) rmSync(file, { force: true });
}
