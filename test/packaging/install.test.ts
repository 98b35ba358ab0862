// Each install compiles SQLite and the kernel, so these run only from `npm run test:packaging`.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startCluster, temporaryDirectory } from '../support/cluster.ts';

const ROOT = join(import.meta.dirname, '../..');
const MINUTES = 60_000;
const scratch = temporaryDirectory();

afterAll(() => rmSync(scratch, { recursive: true }));

/** As from a user's own shell, without what `npm run` adds. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
  ),
  PATH: process.env
    .PATH!.split(':')
    .filter((path) => !path.includes('node_modules'))
    .join(':'),
};

async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

async function pack(directory: string) {
  return join(scratch, (await run(directory, 'npm', 'pack', '--silent', '--pack-destination', scratch)).trim());
}

async function install(name: string, ...packages: string[]) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', ...packages);
  return project;
}

test.for([
  ['a tarball', () => pack(ROOT)],
  ['a git URL', () => `git+file://${ROOT}`],
] as const)('the command installed from %s runs a cluster', { timeout: 30 * MINUTES }, async ([name, source]) => {
  const project = await install(name, await source());
  const colonnade = (...args: string[]) => run(project, 'node_modules/.bin/colonnade', ...args);
  await colonnade('local', 'up', 'cluster', '--port', '0');
  onTestFinished(async () => void (await colonnade('local', 'down', 'cluster')));
  writeFileSync(join(project, 'sales.csv'), 'id,amount\n1,2.50\n2,4.25\n');
  await colonnade('load', '--dir', 'cluster', 'sales', 'sales.csv', '--create', '--shard', 'id');
  const total = await colonnade('sql', '--dir', 'cluster', '--format', 'csv', '-c', 'SELECT sum(amount) FROM sales');
  expect(total).toBe('sum\n6.75\n');
});

test('the SDK installs by itself, with its types', { timeout: 10 * MINUTES }, async () => {
  const project = await install('sdk', await pack(join(ROOT, 'packages/client')), '@types/node@20');
  const program = `import { connect } from '@colonnade/client';
    const db = await connect(process.argv[2] ?? '');
    const rows: number = (await db.query('SELECT generate_series(1, $1)', [3])).numRows;
    console.log(rows, (await db.admin.describeCluster()).shards.length);
    await db.close();
    // @ts-expect-error
    db.absent;`;
  writeFileSync(join(project, 'main.ts'), program);
  await run(
    project,
    join(ROOT, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--types',
    'node',
    'main.ts',
  );
  const cluster = await startCluster({ nodes: 1 });
  onTestFinished(() => cluster.stop());
  expect(await run(project, process.execPath, 'main.js', cluster.url)).toBe('3 1\n');
});

test('the lockfile names no registry', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  expect(Object.values<{ resolved?: string }>(packages).filter(({ resolved }) => resolved?.includes('://'))).toEqual(
    [],
  );
});
