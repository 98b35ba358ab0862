// Each daemon leaves a link to its directory in its Unix user's state folder, so that commands can find it.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isRunning } from './lock.ts';
import { isNodeDirectory, NodeDirectory } from './node-directory.ts';

const registry = (): string => join(process.env.XDG_STATE_HOME || join(homedir(), '.local/state'), 'colonnade/running');

/** Gives a function that removes the link. */
export function register({ path }: NodeDirectory): () => void {
  const link = join(registry(), createHash('sha256').update(realpathSync(path)).digest('hex').slice(0, 32));
  const remove = (): void => rmSync(link, { force: true });
  mkdirSync(registry(), { recursive: true, mode: 0o700 });
  remove();
  symlinkSync(path, link);
  return remove;
}

export function runningDirectories(): NodeDirectory[] {
  const links = existsSync(registry()) ? readdirSync(registry()).map((name) => join(registry(), name)) : [];
  return links
    .filter(isNodeDirectory)
    .map((link) => new NodeDirectory(realpathSync(link)))
    .filter(isRunning)
    .sort((a, b) => a.path.localeCompare(b.path));
}
