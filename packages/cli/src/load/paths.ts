// From what the user named to the files to load.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { ColonnadeError, present, quoteText } from '@colonnade/protocol';
import { checkFolder, isHidden, type LocalKernel, type OpenFiles } from '@colonnade/sources';
import { isInBucket } from '../target/bucket.ts';
import { filesInBucket } from './bucket-files.ts';

/** A folder, or a pattern that the shell left alone, stands for its files in the order of their names. */
export async function expandPaths(kernel: LocalKernel, paths: readonly string[], files?: OpenFiles): Promise<string[]> {
  const expanded: string[][] = [];
  for (const path of paths) {
    const isPattern = /[*?[]/.test(path) && !existsSync(path);
    const matches =
      files && isInBucket(path)
        ? await filesInBucket(files, path)
        : isPattern
          ? await matching(kernel, path)
          : filesAt(path);
    if (matches.length === 0) throw new ColonnadeError('58P01', `no file matches ${path}`);
    expanded.push(matches);
  }
  return expanded.flat();
}

async function matching(kernel: LocalKernel, pattern: string): Promise<string[]> {
  // An absolute path is never taken for a URL.
  const found = await kernel.rows(['file'], `glob(${quoteText(resolve(pattern))}) ORDER BY file`);
  return found.map(([path]) => (isAbsolute(pattern) ? present(path) : relative('.', present(path))));
}

function filesAt(path: string): string[] {
  if (path === '-' || !existsSync(path) || !statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).sort();
  checkFolder(path, names);
  return names.filter((name) => !isHidden(name)).flatMap((name) => filesAt(join(path, name)));
}
