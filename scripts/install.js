// Installs the dependencies, unless node_modules already has all that the lockfile names.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {});

// npm writes this record last, so an install that was interrupted has none.
const installed = packagesIn('node_modules/.package-lock.json');
const complete = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) =>
    path === '' || optional || (installed[path] && installed[path].version === version),
);

if (!complete) {
  console.error('Installing the dependencies. Compiling them can take a few minutes, once.');
  const flags = ['--include=dev', '--no-save', '--no-audit', '--no-fund'];
  process.exitCode = spawnSync('npm', ['install', ...flags], { stdio: ['ignore', 2, 2] }).status ?? 1;
}
