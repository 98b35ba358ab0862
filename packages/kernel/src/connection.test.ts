// How queries end: cancelled, abandoned, out of room, or with their process.
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { collect, kinds, useKernel } from '../../../test/support/arrow-batches.ts';
import { Kernel } from './index.ts';

const engine = useKernel();
const BIGINT = kinds('bigint');
const ENDLESS = 'FROM range(1e15::bigint)';
const SILENT = `SELECT max(range) ${ENDLESS}`;
const reason = new Error('stop');
const directory = mkdtempSync(join(tmpdir(), 'colonnade-spill-'));
afterAll(() => rmSync(directory, { recursive: true }));
const threads = () => readdirSync('/proc/self/task').length;

describe('an abort', () => {
  test.each([0, 1, 30])('ends a query and its thread after %i ms', async (delay) => {
    const controller = new AbortController();
    const running = collect(engine.stream(SILENT, BIGINT, {}, controller.signal));
    const busy = threads();
    if (delay === 0) controller.abort(reason);
    else setTimeout(() => controller.abort(reason), delay);
    await expect(running).rejects.toBe(reason);
    await expect.poll(threads).toBeLessThan(busy);
  });

  test('frees a query whose consumer is not pulling', async () => {
    const controller = new AbortController();
    const stream = engine.stream(ENDLESS, BIGINT, {}, controller.signal);
    await stream.next();
    const busy = threads();
    controller.abort(reason);
    await expect.poll(threads).toBeLessThan(busy);
    await expect(stream.next()).rejects.toBe(reason);
  });

  test('comes before a query that has not begun', async () => {
    await expect(engine.stream('SELECT 1', [], {}, AbortSignal.abort(reason)).next()).rejects.toBe(reason);
  });
});

test('streams that are not pulled hold up no other query', async () => {
  const streams = Array.from({ length: 8 }, () => engine.stream(ENDLESS, BIGINT));
  await Promise.all(streams.map((stream) => stream.next()));
  expect(await engine.rows('SELECT count(*) FROM range(1000000)', BIGINT)).toEqual([[1_000_000n]]);
  await Promise.all(streams.map((stream) => stream.return()));
});

test('closing a kernel fails its queries', async () => {
  const kernel = await Kernel.open({ threads: 1, memoryLimit: 2 ** 28 });
  const run = () => collect(kernel.run({ sql: SILENT, inputs: [], output: BIGINT }, new AbortController().signal));
  const outcome = run().catch((error) => error);
  await kernel.close();
  expect(await outcome).toMatchObject({ code: '57P01' });
  await expect(run()).rejects.toMatchObject({ code: '57P01' });
});

describe('a query larger than memory', () => {
  const memoryLimit = 64 * 2 ** 20;
  const roomy = useKernel(() => ({ memoryLimit, spillDirectory: join(directory, 'roomy') }));
  const cramped = useKernel(() => ({ memoryLimit, spillDirectory: join(directory, 'cramped'), spillLimit: 2 ** 20 }));
  const diskless = useKernel(() => ({ memoryLimit }));
  const rows = "(SELECT i, i || repeat('x', 100) AS s FROM range(700000) AS t(i))";
  const SORT = `SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY s) AS n FROM ${rows})`;

  test.each([
    ['sort', SORT],
    ['aggregate', `SELECT sum(n)::bigint FROM (SELECT count(*) AS n FROM ${rows} GROUP BY s)`],
    ['join', `SELECT count(a.i + b.i) FROM ${rows} AS a JOIN ${rows} AS b USING (s)`],
  ])('spills its %s', async (_, sql) => {
    expect(await roomy.rows(sql, BIGINT, { memoryLimit: memoryLimit / 2 })).toEqual([[700_000n]]);
  });

  test.each([
    [
      'XX001',
      (path) =>
        writeFileSync(
          path,
          readFileSync(path).map((byte, at) => (at % 30_000 ? byte : byte ^ 1)),
          { flag: 'r+' },
        ),
    ],
    ['58030', (path) => truncateSync(path)],
  ])('fails with %s and the name of a spill file that is damaged', async (code, damage) => {
    const output = kinds('bigint', 'text');
    const sorted = roomy.stream(`FROM ${rows} ORDER BY s`, output, { memoryLimit: memoryLimit / 2 });
    await sorted.next();
    const folder = join(directory, 'roomy');
    for (const name of readdirSync(folder)) if (name.endsWith('.tmp')) damage(join(folder, name));
    await expect(collect(sorted)).rejects.toMatchObject({ code, message: expect.stringContaining(folder) });
  });

  const large = useKernel(() => ({ memoryLimit: 2 ** 32 }));

  test('keeps to its own budget in a kernel that has more', async () => {
    await expect(large.rows(SORT, BIGINT, { memoryLimit })).rejects.toMatchObject({ code: '53200' });
    expect(await large.rows(SORT, BIGINT)).toEqual([[700_000n]]);
  });

  test.each([
    ['a list', "len(pg_string_to_array(repeat('a,', 8000000), ',', NULL))"],
    ['a text', "length(pg_lpad('a', 70000000, 'b'))"],
    ['its own work', "pg_regexp_count(repeat('a', 8000000), 'a', 1, '')"],
  ])('counts the memory that a function takes for %s', async (_, value) => {
    const sql = `SELECT ${value}::BIGINT`;
    await expect(diskless.rows(sql, BIGINT)).rejects.toMatchObject({ code: '53200' });
    expect(await large.rows(sql, BIGINT)).toHaveLength(1);
  });

  test('fails past the spill limit, or with nowhere to spill', async () => {
    await expect(cramped.rows(SORT, BIGINT)).rejects.toMatchObject({ code: '53400' });
    await expect(diskless.rows(SORT, BIGINT)).rejects.toMatchObject({ code: '53200' });
  });
});

describe('a process', () => {
  // Beside the addon, where the bundle can find it.
  const bundle = join(import.meta.dirname, `../build/test-${process.pid}.cjs`);
  beforeAll(() =>
    build({
      entryPoints: [join(import.meta.dirname, 'index.ts')],
      outfile: bundle,
      bundle: true,
      platform: 'node',
      define: { 'import.meta.url': '__filename' },
    }),
  );
  afterAll(() => rmSync(bundle));

  const runScript = (body) =>
    promisify(execFile)(process.execPath, [
      '-e',
      `require(${JSON.stringify(bundle)}).Kernel.open({ threads: 2, memoryLimit: 2 ** 30 }).then(async (kernel) => {
        const run = (sql) =>
          kernel.run({ sql, inputs: [], output: [{ kind: 'bigint' }] }, new AbortController().signal);
        ${body}
      })`,
    ]);

  test.each([
    ['ends by itself with a stream half read', `await run('${ENDLESS}').next()`],
    ['exits in the middle of a query', `run('${SILENT}').next(); setTimeout(process.exit, 50)`],
    [
      "exits while one of DuckDB's functions ignores its interrupt",
      `run("SELECT levenshtein(repeat('a', 1000000), repeat('b', 1000000))").next(); setTimeout(process.exit, 500)`,
    ],
  ])('%s', async (_, body) => {
    expect(await runScript(body)).toEqual({ stdout: '', stderr: '' });
  });

  test('stays small while it relays two gigabytes', async () => {
    const { stdout } = await runScript(`
      for await (const batch of run('FROM range(250000000)'));
      console.log(/VmHWM:\\s+(\\d+)/.exec(require('node:fs').readFileSync('/proc/self/status'))[1])`);
    expect(Number(stdout) / 1024).toBeLessThan(300);
  });
});
