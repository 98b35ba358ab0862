// What native/duckdb/ takes for granted. connection.test.ts damages spill files, and errors.test.ts checks wordings.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import duckdb from '@duckdb/node-bindings';
import { expect, test } from 'vitest';
import { inputOf, kinds, useKernel } from '../../../../test/support/arrow-batches.ts';
import { exchanged } from '../../../../test/support/links.ts';

const engine = useKernel();
const [BIGINT, TEXT] = [kinds('bigint'), kinds('text')];
const NATIVE = join(import.meta.dirname, '../../native');
const source = (name) => readFileSync(join(NATIVE, name), 'utf8');

// No loader checks the parameters of a C function, so they are compared by hand. CONTRIBUTING.md says how.
test('the declarations were compared with the headers of this version', () => {
  expect(duckdb.library_version()).toBe('v2.0.0');
});

test("no other folder declares anything of DuckDB's", () => {
  const declares = /namespace duckdb\w* \{|_ZN?\w*6duckdb|duckdb_v2_|extern "C"[^;]*duckdb/;
  const others = readdirSync(NATIVE, { recursive: true }).filter((name) => /^(?!duckdb\/).*\.(h|cc)$/.test(name));
  expect(others.filter((name) => declares.test(source(name)))).toEqual([]);
});

// The loader would look for a function only when it is first called.
test('the library has every symbol that the kernel takes from it', () => {
  const symbols = (which, path) =>
    execFileSync('nm', ['-D', '--format=just-symbols', which, path], { encoding: 'utf8', maxBuffer: 2 ** 28 })
      .split('\n')
      .filter((name) => name.includes('duckdb'));
  const library = process.report.getReport().sharedObjects.find((path) => path.endsWith('/libduckdb.so'));
  const defined = new Set(symbols('--defined-only', library));
  const needed = symbols('--undefined-only', createRequire(import.meta.url).resolve('#addon'));
  expect(needed).toContain('duckdb_open_ext');
  expect(needed.filter((name) => !defined.has(name))).toEqual([]);
});

test("type ids and the size of a vector are those of DuckDB's own binding", () => {
  const ids = [...source('duckdb/api.h').matchAll(/DUCKDB_TYPE_(\w+) = (\d+)/g)].map(([, name, id]) => [name, +id]);
  expect(ids).toContainEqual(['BOOLEAN', duckdb.Type.BOOLEAN]);
  expect(duckdb.Type).toMatchObject(Object.fromEntries(ids));
  expect(source('duckdb/handles.h')).toContain(`kVectorRows = ${duckdb.vector_size()};`);
});

test('the two versions of the C API share the handles of a connection and of a vector', async () => {
  expect(await engine.rows("SELECT i, 'row ' || i FROM range(2) AS t(i)", [...BIGINT, ...TEXT])).toEqual([
    [0n, 'row 0'],
    [1n, 'row 1'],
  ]);
});

test('a dictionary that is made by the C++ API is filled by the C one', async () => {
  const words = "SELECT nullif('a rather long word ' || i % 3, 'a rather long word 0') FROM range(9000) AS t(i)";
  const { input, bytes } = await exchanged(engine, words, TEXT);
  // Less than the words take, so they are codes.
  expect(bytes).toBeLessThan(9000 * 4);
  expect(await engine.differences(input, words)).toBe(0);
});

// The keys come from many threads, and through other joins. A probe that began early would fail, or keep every row.
test.each([
  ['a scan', 'colonnade_input(0)'],
  ['a scan below another join', 'colonnade_input(0) LEFT JOIN range(10) AS other(o) ON c0 = o'],
])('a join hashes all its keys before %s is read', async (_, probe) => {
  const numbers = inputOf(BIGINT, await engine.batches('FROM range(400000)', BIGINT));
  const inputs = [{ ...numbers, tests: [{ column: 0, keySet: 0 }] }, numbers];
  const keys = 'SELECT c0 AS k FROM colonnade_input(1) WHERE c0 % 4 = 0';
  // Each row that the scan gives is counted, since a left join keeps it.
  const sql = `SELECT count(k), count(*) FROM ${probe} LEFT JOIN (${keys}) ON c0 = colonnade_key(k, 0)`;
  expect(await engine.rows(sql, [...BIGINT, ...BIGINT], { inputs })).toEqual([[100_000n, 100_000n]]);
});
