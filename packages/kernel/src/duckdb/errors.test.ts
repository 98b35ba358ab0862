import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { useKernel } from '../../../../test/support/arrow-batches.ts';
import { kernelError, parse, TRANSLATIONS } from './errors.ts';

const engine = useKernel(() => ({ readsFiles: true }));
const directory = mkdtempSync(join(tmpdir(), 'colonnade-errors-'));
afterAll(() => rmSync(directory, { recursive: true }));
const csv = join(directory, 'ragged.csv');
writeFileSync(csv, 'a,b\n1,2\nx,3,4\n');
const nested = (name, depth) => `SELECT ${`${name}(`.repeat(depth)}1${')'.repeat(depth)}`;

const PROVOKED = [
  ["COPY (SELECT 1) TO '/dev/full' (use_tmp_file false)", '53100'],
  [`FROM read_csv('${directory}/none')`, '58P01'],
  ['SELECT 1 % 0', '22012'],
  ['SELECT (SELECT 1 FROM range(2))', '21000'],
  [`FROM read_csv('${csv}', auto_detect = false, columns = {a: 'text', b: 'text'})`, '22P04'],
  [`FROM read_csv('${csv}', auto_detect = false, columns = {a: 'int', b: 'int'})`, '22P04'],
  ['SELECT 32767::smallint + 1::smallint', '22003'],
  ['SELECT 2147483647 + 1', '22003'],
  ['SELECT 9223372036854775807 + 1', '22003'],
  [`SELECT ${'9'.repeat(38)}::decimal(38,0) + 1`, '22003'],
  ['SELECT sqrt(-1)', '2201F'],
  ['SELECT ln(0)', '2201E'],
  ['SELECT to_years(2000000000)', '22008'],
  ["SELECT 'x'::uuid", '22P02'],
  ['SELECT 70000::smallint', '22003'],
  ['SELECT 1e10::integer', '22003'],
  ['SELECT 1e30::bigint', '22003'],
  ['SELECT 1000::decimal(3,2)', '22003'],
  ['SELECT 123456789012.5::integer', '22003'],
  ["SELECT 'x'::date", '22007'],
  ["SELECT '25:61'::time", '22008'],
  [nested('abs', 5000), '54001'],
  [nested('same', 600), '54001'],
];

test('DuckDB still words each error as its translation expects', async () => {
  await engine.batches('CREATE MACRO same(x) AS x', []);
  const used = new Set();
  for (const [sql, code] of PROVOKED) {
    const error = await engine.batches(sql, []).catch((thrown) => thrown);
    expect(error, sql.slice(0, 100)).toMatchObject({ code });
    const { kind, message } = parse(error.cause.message);
    used.add(TRANSLATIONS.find((entry) => entry.kind === kind && entry.when?.test(message)));
  }
  // These two take more to provoke, which connection.test.ts and test/corpus/limits.test.ts do.
  expect(TRANSLATIONS.filter((entry) => entry.when && !used.has(entry)).map(({ code }) => code)).toEqual([
    '53400',
    '0A000',
  ]);
});

test("a failed assertion of DuckDB's gives its message, and no stack trace", () => {
  const json = JSON.stringify({
    exception_type: 'INTERNAL',
    exception_message: 'no binding',
    stack_trace: '\n/lib.so',
  });
  expect(kernelError(new Error(`INTERNAL Error: ${json}\nSome advice.\nMore advice.`))).toMatchObject({
    code: 'XX000',
    message: 'internal error: no binding',
  });
});
