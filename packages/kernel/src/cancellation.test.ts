// One call of a function can outlast any timeout, so it must look for itself whether it is still wanted.
import { expect, test } from 'vitest';
import { collect, kinds, useKernel } from '../../../test/support/arrow-batches.ts';
import { Kernel } from './index.ts';

const engine = useKernel();
const BIGINT = kinds('bigint');
const a = (count: number) => `pg_repeat('a', ${count})`;

/** Each would run for many minutes, within one vector. `i` numbers the rows, and `zero` is not known to be a constant. */
const SLOW = {
  'a constant': `pg_regexp_replace(${a(1e6)}, 'a*b|a', 'x', 'g')`,
  'a search for every match': `pg_regexp_count(${a(1e6)}, 'a*b|a', 1 + zero, '')`,
  'a lookahead': `pg_regexp_like(${a(1e6)}, '(?=a*b)' || zero || '?', '')`,
  'the groups of a match': `pg_regexp_match(${a(1e6)}, '(a|a*b)*' || zero || '?', '')`,
  LIKE: `pg_like(${a(2e6)}, '%' || ${a(1e6)} || zero)`,
  'a JSON path': `pg_json_get(pg_repeat('[', 500000) || pg_repeat(']', 500000), pg_string_to_array(pg_repeat(zero::text, 400000), NULL, NULL))`,
  'many rows with a long value': `pg_strpos(${a(5e7)}, 'aaaaaaaaaaaaaab' || i % 10)`,
  'a lambda': `list_transform(range(2000), lambda e: pg_regexp_count(${a(1e6)}, 'a*b|a', 1 + (e * zero)::int, ''))`,
};

test.each(Object.entries(SLOW))('a kernel closes while it computes %s', async (_, call) => {
  const kernel = await Kernel.open({ threads: 2, memoryLimit: 2 ** 30 });
  const sql = `SELECT count(${call}) FROM (SELECT range AS i, (range // 5000)::int AS zero FROM range(${call.includes(' i ') ? 2000 : 2}))`;
  const before = process.cpuUsage();
  const outcome = collect(kernel.run({ sql, inputs: [], output: BIGINT }, new AbortController().signal)).catch(
    (e) => e,
  );
  await expect.poll(() => process.cpuUsage(before).user).toBeGreaterThan(300_000);
  await kernel.close();
  expect(await outcome).toMatchObject({ code: '57P01' });
});

// With a time that is the product of the lengths, none of these would end.
test.each([
  [`length(pg_translate(${a(3e6)}, pg_repeat('é', 3000000) || 'a', pg_repeat('ü', 3000000) || 'x'))`, 3e6],
  [`length(pg_btrim(${a(3e6)} || 'x' || ${a(3e6)}, pg_repeat('é', 3000000) || 'a'))`, 1],
  [`pg_strpos(${a(8e6)} || 'b', ${a(4e6)} || 'b')`, 4e6 + 1],
  [`length(pg_replace(${a(8e6)} || 'b', ${a(4e6)} || 'b', 'x'))`, 4e6 + 1],
  [`length(pg_split_part(${a(8e6)} || 'b', ${a(4e6)} || 'b', 1))`, 4e6],
])('%s is computed', async (call, expected) => {
  expect(await engine.rows(`SELECT ${call}::bigint`, BIGINT)).toEqual([[BigInt(expected)]]);
});
