// Each install compiles SQLite and the kernel, so these run only from `npm run test:packaging`.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

test('the SDK installs by itself with no compiler, and has types, for ESM and CommonJS', {
  timeout: 10 * MINUTES,
}, async () => {
  const project = await install('sdk', '--ignore-scripts', await pack(join(ROOT, 'packages/client')), '@types/node@20');
  const installed = readdirSync(join(project, 'node_modules'), { recursive: true, encoding: 'utf8' });
  expect(installed.filter((file) => /\.node$|binding\.gyp$/.test(file))).toEqual([]);
  const program = `import { connect, isError } from '@colonnade/client';
    import { Table } from 'apache-arrow';
    async function main() {
      const db = await connect(process.argv[2] ?? '');
      const table: Table = await db.query('SELECT generate_series(1, $1)', [3]);
      const [row] = await db.rows<{ n: bigint }>('SELECT 9007199254740993 AS n');
      const error: unknown = await db.execute('SELECT 1 / 0').catch((thrown) => thrown);
      const code: '22012' | false = isError(error, 'divisionByZero') && error.code;
      const { shards } = await db.admin.describeCluster();
      console.log(table.numRows, table.constructor === Table, row?.n, code, shards.length);
      await db.close();
      // @ts-expect-error
      db.absent;
    }
    main();`;
  for (const file of ['main.mts', 'main.cts']) writeFileSync(join(project, file), program);
  // Neither node16 nor that flag lets CommonJS fall back on the ES module.
  const check = ['--strict', '--module', 'node16', '--types', 'node', 'main.mts', 'main.cts'];
  await run(project, join(ROOT, 'node_modules/.bin/tsc'), ...check);
  const cluster = await startCluster({ nodes: 1 });
  onTestFinished(() => cluster.stop());
  for (const file of ['main.mjs', 'main.cjs']) {
    const printed = await run(project, process.execPath, '--no-experimental-require-module', file, cluster.url);
    expect(printed).toBe('3 true 9007199254740993n 22012 1\n');
  }
});

test('the lockfile names no registry', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  expect(Object.values<{ resolved?: string }>(packages).filter(({ resolved }) => resolved?.includes('://'))).toEqual(
    [],
  );
});
