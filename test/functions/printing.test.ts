// What the cases cannot show: the size of printed SQL, long VALUES lists, and what has no twin in PostgreSQL.
import { createHash } from 'node:crypto';
import { TEXT } from '@colonnade/catalog';
import { coerce, literal, printPlan, splitAggregate } from '@colonnade/sql';
import { describe, expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { bind, useOracle } from './oracle.ts';

const range = (count) => [...Array(count).keys()];

describe.skipIf(!postgresInstalled)('printed SQL', () => {
  const { ours, theirs, run, difference } = useOracle();

  test.for([
    (inner) => `SELECT nullif((${inner}), 0)`,
    (inner) => `SELECT x + x x FROM (${inner}) t`,
    (inner) => `SELECT x FROM (SELECT x + 1 x FROM (${inner}) t) t WHERE x > 0`,
    (inner) => `SELECT (ARRAY[(${inner})] || '{}'::int[])[1]`,
  ])('grows in step with the query: %#', (wrap) => {
    const size = (depth) => printPlan(bind(range(depth).reduce(wrap, 'SELECT random()::int x')), 'kernel').sql.length;
    expect(size(16)).toBeLessThan(2.2 * size(8));
  });

  test('puts a scan, a join, a filter and an aggregate in one SELECT', () => {
    const { sql } = printPlan(
      bind(
        'SELECT a, sum(b) + 1 FROM (VALUES (1), (2)) s(a) JOIN (VALUES (1), (2)) t(b) ON a = b WHERE a > 0 GROUP BY a',
      ),
      'kernel',
    );
    expect(sql.match(/SELECT/g)).toHaveLength(1);
  });

  test('reads a long VALUES list of every type', async () => {
    const constants = `true, -32768::int, 1.50, 0.1::real, '-Infinity'::float8, 1e-40::numeric, 'a"\\ ''{'::text, 'NULL'::text, ''::char(2),
      '0044-03-15 BC'::date, '24:00'::time, 'infinity'::timestamp, '2020-01-01 00:00+03'::timestamptz, '-1 mon 2 days'::interval,
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid, '\\x005c'::bytea, '{"a": "\\""}'::json`;
    const nulls = constants.split(/,\s/).map(() => 'NULL');
    const rows = range(3000).map((row) => `(${row}, ${row < 3 ? constants : nulls})`);
    expect(await difference(`SELECT * FROM (VALUES ${rows}) t ORDER BY 1`)).toBeUndefined();
  });

  test.for([
    ['abc  ', { kind: 'varchar', length: 3 }, 'abc'],
    ['é ', { kind: 'char', length: 3 }, 'é  '],
    ['abcd', { kind: 'varchar', length: 3 }, 'value too long for type character varying(3): "abcd"'],
    ['{ab}', { kind: 'array', element: { kind: 'char', length: 1 } }, 'value too long for type character(1): "ab"'],
    ['1e9', { kind: 'decimal', precision: 3, scale: 1 }, 'numeric field overflow: "1e9" does not fit numeric(3,1)'],
  ])('assigns %s without cutting it', async ([text, type, expected]) => {
    const { plan, columns, context } = bind(`SELECT * FROM (VALUES ('${text}'), (NULL)) t`);
    const read = type.kind === 'array' ? { kind: 'array', element: TEXT } : type.kind === 'decimal' ? type : TEXT;
    const expression = coerce(coerce(columns[0], read, 'explicit', {}), type, 'assignment', {});
    const column = context.newColumn('assigned', type);
    const { rows, message } = await run({
      plan: { kind: 'project', input: plan, items: [{ column, expression }] },
      columns: [column],
      context,
    });
    expect(message ?? rows[0][0]).toBe(expected);
  });

  test('refuses to round an untyped constant that meets a decimal', () => {
    const decimal = { kind: 'decimal', precision: 5, scale: 1 };
    expect(() => coerce(literal({ kind: 'unknown' }, '1.25'), decimal, 'implicit', {})).toThrow(/smaller scale/);
  });

  test('hash_low and hash_high are the halves of an MD5', async () => {
    const digest = createHash('md5').update('é').digest();
    const { rows } = await ours(`SELECT hash_low('é'), hash_high('é')`);
    expect(rows[0].toSorted()).toEqual([0, 8].map((at) => String(digest.readBigUInt64LE(at))).toSorted());
  });

  test.for([0, 1, 100, 5000, 300_000])('approx_count_distinct is near %i', async (count) => {
    const { rows } = await ours(
      `SELECT approx_count_distinct(x), approx_count_distinct(x::text), approx_count_distinct(x / 3.0) FROM generate_series(1, ${count}) x, generate_series(1, 2)`,
    );
    for (const estimate of rows[0]) expect(Math.abs(estimate - count)).toBeLessThanOrEqual(count * 0.05);
  });

  const SOURCE = `FROM (SELECT x, x % 7 site, 1e9::float8 + x % 13 f, nullif(x % 5, 0) n FROM generate_series(1, 500) x) t`;

  /** Computes the aggregates over each site, which is the first one's argument, and merges them. */
  function inTwoStages(plan, newColumn) {
    if (plan.kind !== 'aggregate') return { ...plan, input: inTwoStages(plan.input, newColumn) };
    const splits = plan.aggregates.map(({ call }) => splitAggregate(call, newColumn));
    const partial = {
      ...plan,
      groups: plan.aggregates[0].call.args,
      aggregates: splits.flatMap((split) => split.partials),
    };
    const input = {
      kind: 'aggregate',
      input: partial,
      groups: [],
      aggregates: splits.flatMap((split) => split.merges),
    };
    return {
      kind: 'project',
      input,
      items: splits.map((split, at) => ({ column: plan.aggregates[at].column, expression: split.result })),
    };
  }

  test.for(['true', 'false'])('split aggregates give the whole result where %s', async (condition) => {
    const calls = `count(site), count(*), sum(n), sum(n::bigint), sum(n / 4.0), avg(n), avg(n * 1.5), avg(n::real), avg(n * interval '1 day'),
      sum(n) FILTER (WHERE x > 9), min(n), every(n > 0), bit_xor(n), stddev(n), var_pop(n * 0.5), regr_count(n, f)`;
    const floats = 'var_samp(f), stddev_pop(f), corr(f, x), covar_samp(f, n), regr_slope(f, x), regr_intercept(f, x)';
    const sql = `SELECT ${calls}, ${floats} ${SOURCE} WHERE ${condition}`;
    const bound = bind(sql);
    const plan = inTwoStages(bound.plan, bound.context.newColumn);
    const [{ rows }, expected] = [await run({ ...bound, plan }), await theirs(sql, 'UTC')];
    const near = (text) => (/^-?[\d.]+(e.*)?$/.test(text) ? Number(text).toPrecision(5) : text);
    expect(rows[0].map(near)).toEqual(expected.rows[0].map(near));
  });
});
