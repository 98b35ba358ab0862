import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const captured = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);

/** Success, two that pass only between nodes, and one that only PostgreSQL sends. */
const NEVER_SHOWN = ['00000', '40P02', '40P03', '57P05'];

/** The codes in the source that a user may see, in order. */
export function raisedCodes() {
  const sources = readdirSync('packages')
    .flatMap((name) => [`packages/${name}/src`, `packages/${name}/native`].filter(existsSync))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, `${path}`)))
    .filter((path) => /(?<!\.test)\.(ts|cc|h)$/.test(path));
  const code = /['"](?!\d+[kMGT]B)((?:\d[\dA-Z]|XX|F0|HV|P0)[\dA-Z]{3})['"]/g;
  const raised = new Set(sources.flatMap((path) => captured(readFileSync(path, 'utf8'), code).flat()));
  return [...raised].filter((state) => !NEVER_SHOWN.includes(state)).sort();
}

/** Each code in the tables of errors.md, with its name unless it is our own. */
export const listedCodes = (text: string) => captured(text, /\| `(\w{5})` \| (?:`(\w+)`|our own)/g);

export function postgresNames(): Record<string, string | undefined> {
  const shared = execFileSync('pg_config', ['--sharedir'], { encoding: 'utf8' }).trim();
  return Object.fromEntries(captured(readFileSync(join(shared, 'errcodes.txt'), 'utf8'), /^(\w{5}) +E +\w+ +(\w+)/gm));
}
